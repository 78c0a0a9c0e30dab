// Distributed under the Boost Software License, Version 1.0.
// See LICENSE_1_0.txt or https://www.boost.org/LICENSE_1_0.txt

#include "support/data.hpp"
#include "support/features.hpp"
#include "support/spy.hpp"

#include <boost/tuple/tuple_comparison.hpp>

#include <cstring>

namespace shapes {

struct point
{
    float x;
    float y;
};

struct point3
{
    float x;
    float y;
    float z;
};

struct box
{
    point low;
    point high;
    int id;
};

/// Not an aggregate, and two levels deep.
struct scene
{
    scene(box first, float factor) : bounds(first), zoom(factor) {}

    box bounds;
    float zoom;
};

/// `bytes` covers the padding after `tag`.
struct variant
{
    union
    {
        struct
        {
            cl_char tag;
            cl_int number;
        } tagged;
        cl_uchar bytes[8];
    } value;
    cl_int id;
};

struct number
{
    union
    {
        cl_float real;
        cl_uint bits;
    } value;
    cl_int id;
};

} // namespace shapes

BOOST_COMPUTE_ADAPT_STRUCT(shapes::point, point, (x, y))
BOOST_COMPUTE_ADAPT_STRUCT(shapes::point3, point3, (x, y, z))
BOOST_COMPUTE_ADAPT_STRUCT(shapes::box, box, (low, high, id))
BOOST_COMPUTE_ADAPT_STRUCT(shapes::scene, scene, (bounds, zoom))
BOOST_COMPUTE_TYPE_NAME(shapes::variant, variant)

template<>
inline std::string boost::compute::type_definition<shapes::variant>()
{
    return "typedef struct {\n"
           "    union { struct { char tag; int number; } tagged; uchar bytes[8]; } value;\n"
           "    int id;\n"
           "} variant;\n";
}

BOOST_COMPUTE_TYPE_NAME(shapes::number, number)

template<>
inline std::string boost::compute::type_definition<shapes::number>()
{
    return "typedef struct { union { float real; uint bits; } value; int id; } number;\n";
}

BOOST_AUTO_TEST_SUITE(test_types)

using namespace shapes;

BOOST_AUTO_TEST_CASE(types_with_like_names_are_both_declared)
{
    BOOST_COMPUTE_FUNCTION(point, flatten, (point3 p), {
        point result = {p.x, p.y + p.z};
        return result;
    });
    on_both_families([&](const rig &q) {
        dc::vector<point> flat(q);
        dc::transform(dc::vector<point3>(some_size(), {1, 2, 3}, q), dc::into(flat), flatten, q);
        const auto host = to_host(flat, q);
        BOOST_TEST(
            std::all_of(host.begin(), host.end(), [](point p) { return p.x == 1 && p.y == 5; }));
    });
}

BOOST_AUTO_TEST_CASE(structs_nest_and_are_captured)
{
    const dc::command_queue q = shared_queue(2);
    const scene view({{1, 2}, {3, 4}, 5}, 10);
    BOOST_COMPUTE_CLOSURE(float, measure, (int i), (view),
                          { return view.zoom * view.bounds.high.y + view.bounds.id + i; });
    dc::vector<float> result(q);
    dc::transform(dc::vector<int>({0, 1}, q), dc::into(result), measure, q);
    BOOST_TEST(same(result, {45, 46}));

    dc::transform(dc::vector<scene>(2, view, q), result, bc::field<float>("bounds.low.y"), q);
    BOOST_TEST(same(result, {2, 2}));
}

BOOST_AUTO_TEST_CASE(a_union_keeps_all_its_bytes_or_is_refused)
{
    BOOST_COMPUTE_FUNCTION(int, digits, (variant v), {
        int all = v.id;
        for (int k = 0; k < 8; ++k) {
            all = 10 * all + v.value.bytes[k];
        }
        return all;
    });
    const cl_uchar bytes[8] = {2, 3, 4, 5, 6, 7, 8, 9};
    variant one{};
    std::memcpy(&one.value, bytes, sizeof(bytes));
    one.id = 1;
    const std::vector<variant> variants(some_size(), one);
    const auto check = [&](const dc::execution_policy &q) {
        std::vector<int> numbers(variants.size(), 7);
        const auto read = [&] { dc::transform(variants, numbers, digits, q); };
        const bool is_refused = q.get_queue().get_device(0).platform().name() == "rusticl";
        if (is_refused) {
            BOOST_CHECK_EXCEPTION(read(), std::invalid_argument, says({"union in variant"}));
        } else {
            read();
        }
        BOOST_TEST(same(numbers, std::vector<int>(numbers.size(), is_refused ? 7 : 123456789)));
    };
    on_both_families(check);

    const bc::context context(test_device());
    spy::watch spy;
    spy.platform_name = "rusticl";
    spy.device_info[CL_DRIVER_VERSION] = std::string("26.1.6") + '\0';
    check(dc::command_queue(context));
}

BOOST_AUTO_TEST_CASE(a_union_of_numbers_works_everywhere)
{
    BOOST_COMPUTE_FUNCTION(cl_uint, bits, (shapes::number x), { return x.value.bits + x.id; });
    // As a float, this is a signalling NaN.
    shapes::number one{};
    one.value.bits = 0x7F800010;
    one.id = 1;
    on_both_families([&](const rig &q) {
        dc::vector<cl_uint> sums(q);
        dc::transform(dc::vector<shapes::number>(some_size(), one, q), dc::into(sums), bits, q);
        BOOST_TEST(same(sums, std::vector<cl_uint>(some_size(), 0x7F800011)));
    });
}

BOOST_AUTO_TEST_CASE(only_members_of_a_union_that_are_not_numbers_may_have_padding)
{
    const auto may_have = [](const std::string &members) {
        dc::detail::type record;
        record.definition = "typedef struct {\n" + members + "\n} record;\n";
        return record.may_have_padded_union();
    };
    BOOST_TEST(!may_have("point reunion; int included;"));
    BOOST_TEST(!may_have("union u { float4 all; unsigned int a[4], b; uchar16 c; } x; point p;"));
    BOOST_TEST(may_have("union { int a; point b; };"));
    BOOST_TEST(may_have("union{int a;}x;union{struct{char b;int c;};long d;}y;"));
    BOOST_TEST(may_have("union { float3 a; float b[4]; };"));
    BOOST_TEST(may_have("#  include \"members.h\""));
}

BOOST_AUTO_TEST_CASE(a_source_may_define_its_type_again)
{
    const dc::command_queue q = shared_queue(1);
    const auto sum = bc::make_function_from_source<float(point)>(
        "sum", bc::type_definition<point>() + "float sum(point p) { return p.x + p.y; }");
    float result = 0;
    dc::transform(std::vector<point>{{1, 2}}, &result, sum, q);
    BOOST_TEST(result == 3);
}

BOOST_AUTO_TEST_CASE(pairs_and_tuples_have_the_hosts_layout,
                     *boost::unit_test::precondition(device_has_doubles))
{
    on_both_families([](const rig &q) {
        using tuple = boost::tuple<cl_char, cl_char, double, cl_short>;
        const dc::vector<tuple> tuples(100, tuple(1, 0, 0.5, 3), q);
        BOOST_CHECK(dc::reduce(tuples, tuple(0, 7, 1, 0), q) == tuple(100, 7, 51, 300));

        using pair = std::pair<int, bc::float4_>;
        const dc::vector<pair> pairs(100, pair(1, bc::float4_(1, 2, 3, 4)), q);
        BOOST_CHECK(dc::reduce(pairs, pair(0, bc::float4_(0)), q) ==
                    pair(100, bc::float4_(100, 200, 300, 400)));
    });
}

BOOST_AUTO_TEST_CASE(vector_types_are_keys_and_values)
{
    on_both_families([](const rig &q) {
        std::vector<bc::int2_> keys(300, bc::int2_(1, 2));
        keys.resize(400, bc::int2_(1, 3));
        dc::vector<bc::int2_> heads(q);
        dc::vector<bc::long4_> sums(q);
        dc::reduce_by_key(keys, dc::vector<bc::long4_>(400, bc::long4_(1, 2, 3, 4), q),
                          dc::into(heads), dc::into(sums), q);
        BOOST_TEST(same(heads, {keys.front(), keys.back()}));
        BOOST_TEST(same(sums, {bc::long4_(300, 600, 900, 1200), bc::long4_(100, 200, 300, 400)}));
    });
}

BOOST_AUTO_TEST_CASE(copies_convert_pairs_and_vector_types_part_by_part)
{
    const dc::command_queue q = shared_queue(1);
    const dc::vector<std::pair<int, float>> from({{-3, 2.5F}, {4, 0.0F}}, q);
    dc::vector<std::pair<bc::int2_, bool>> to(2, q);
    dc::copy(from, to, q);
    BOOST_TEST(same(to, {{bc::int2_(-3, -3), true}, {bc::int2_(4, 4), false}}));
}

BOOST_AUTO_TEST_SUITE_END()
