// Distributed under the Boost Software License, Version 1.0.
// See LICENSE_1_0.txt or https://www.boost.org/LICENSE_1_0.txt

#include "support/data.hpp"

#include <boost/archive/binary_iarchive.hpp>
#include <boost/archive/binary_oarchive.hpp>
#include <boost/archive/text_iarchive.hpp>
#include <boost/archive/text_oarchive.hpp>
#include <boost/archive/xml_iarchive.hpp>
#include <boost/archive/xml_oarchive.hpp>
#include <boost/compute/distributed/serialization.hpp>

#include <sstream>
#include <string>

BOOST_AUTO_TEST_SUITE(test_serialization)

namespace archive = boost::archive;

template<class Archive, class T>
std::string saved(const dc::vector<T> &values)
{
    std::ostringstream stream;
    Archive(stream) << boost::serialization::make_nvp("values", values);
    return stream.str();
}

template<class Archive, class T>
void load(const std::string &text, dc::vector<T> &values)
{
    std::istringstream stream(text);
    Archive reader(stream);
    reader >> boost::serialization::make_nvp("values", values);
}

BOOST_AUTO_TEST_CASE(a_vector_loads_on_any_layout)
{
    // It is more than one block.
    const std::vector<int> host = random_values((1 << 22) + 5);
    const std::string bytes =
        saved<archive::binary_oarchive>(dc::vector<int>(host, separate_queue(3)));
    BOOST_TEST((bytes == saved<archive::binary_oarchive>(dc::vector<int>(host, shared_queue(1)))));
    dc::vector<int> v(7, shared_queue(2));
    load<archive::binary_iarchive>(bytes, v);
    BOOST_TEST(same(v, host));
    BOOST_TEST(v.parts() == 2);

    load<archive::text_iarchive>(saved<archive::text_oarchive>(dc::vector<int>()), v);
    BOOST_TEST(v.empty());

    const std::vector<bc::float2_> points{{0.1F, -2}, {3, 1e-30F}};
    dc::vector<bc::float2_> loaded(separate_queue(2));
    load<archive::xml_iarchive>(
        saved<archive::xml_oarchive>(dc::vector<bc::float2_>(points, shared_queue(1))), loaded);
    BOOST_TEST(same(loaded, points));
}

BOOST_AUTO_TEST_CASE(version_1_opens_and_a_bad_archive_changes_nothing)
{
    const std::string header = "22 serialization::archive 18 0 ";
    dc::vector<int> v(separate_queue(2));
    load<archive::text_iarchive>(header + "1 105 4 3 7 -8 9\r\n", v);
    BOOST_TEST(same(v, {7, -8, 9}));
    const std::string again = saved<archive::text_oarchive>(v);
    BOOST_TEST(again.find(" 0 1 105 4 3 7 -8 9") != std::string::npos);

    BOOST_CHECK_THROW(load<archive::text_iarchive>(header + "1 105 4 3 1 2", v),
                      archive::archive_exception);
    BOOST_CHECK_EXCEPTION(load<archive::text_iarchive>(header + "2 105 4 1 1", v),
                          std::invalid_argument, says({"version 2"}));
    BOOST_CHECK_THROW(load<archive::text_iarchive>(header + "1 105 4 70000000000000 1", v),
                      std::length_error);
    BOOST_CHECK_EXCEPTION(load<archive::text_iarchive>(header + "1 102 4 1 0.5", v),
                          std::invalid_argument, says({"kind f", "kind i"}));
    BOOST_TEST(same(v, {7, -8, 9}));
    dc::vector<int> nowhere;
    BOOST_CHECK_EXCEPTION(load<archive::text_iarchive>(again, nowhere), std::invalid_argument,
                          says({"no device"}));
}

BOOST_AUTO_TEST_SUITE_END()
