// Distributed under the Boost Software License, Version 1.0.
// See LICENSE_1_0.txt or https://www.boost.org/LICENSE_1_0.txt

#include "support/data.hpp"
#include "support/features.hpp"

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

BOOST_AUTO_TEST_CASE(a_union_in_a_small_struct_keeps_all_its_bytes)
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
    on_both_families([&](const rig &q) {
        dc::vector<int> numbers(q);
        dc::transform(dc::vector<variant>(some_size(), one, q), dc::into(numbers), digits, q);
        BOOST_TEST(same(numbers, std::vector<int>(some_size(), 123456789)));
    });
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
