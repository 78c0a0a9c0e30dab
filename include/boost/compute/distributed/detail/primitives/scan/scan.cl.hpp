// Distributed under the Boost Software License, Version 1.0.
// See LICENSE_1_0.txt or https://www.boost.org/LICENSE_1_0.txt

#ifndef BOOST_COMPUTE_DISTRIBUTED_DETAIL_PRIMITIVES_SCAN_SCAN_CL_HPP
#define BOOST_COMPUTE_DISTRIBUTED_DETAIL_PRIMITIVES_SCAN_SCAN_CL_HPP

namespace boost::compute::distributed::detail::kernels {

/// The contract of the two scan kernels, which scan states and write what follows from them.
inline constexpr const char *scan = R"CL(
// DC_KEYED      The binding `key` marks some elements as heads. With DC_NEIGHBOURS, a head is a key
//               that the binding `test` finds unlike the one before; else one that passes `test`,
//               which also gets its position.
// DC_VALUED     The binding `value` is folded with the binding `op`, starting anew at each head.
// DC_COMPACT    The heads are packed into the binding `keys`, and their folds into `values`.
//               Otherwise every element's fold so far goes to `values`.
// DC_EXCLUSIVE  That fold leaves the element itself out, and begins with `seed` at each head.
// DC_SPLITS     The other keys are packed into the binding `others`. Only a GPU's kernel does that.
// DC_CONVERTS   Each key that is written passes through the binding `convert`.
#if DC_KEYED
#define DC_IF_KEYED(statement) statement
#else
#define DC_IF_KEYED(statement)
typedef uint dc_key;
#endif
#if DC_VALUED
#define DC_IF_VALUED(statement) statement
#else
#define DC_IF_VALUED(statement)
typedef uint dc_value;
#endif

#if DC_CONVERTS
#define DC_WRITTEN(key) dc_convert(e, key)
#else
#define DC_WRITTEN(key) (key)
#endif

// These are the values of `scan_phase`.
#define DC_FILLS_TREE 0
#define DC_READS_TREE 1
#define DC_FILLS_AND_READS_TREE 2

// What a piece tells the host. The last two are folds: from the last head to the end, and from
// the beginning to the first head.
#define DC_HEADS(report) ((__global uint *)(report))[0]
#define DC_BEGINS_WITH_HEAD(report) ((__global uint *)(report))[1]
#define DC_TAIL(report) ((__global dc_value *)((report) + DC_REPORT_VALUES))[0]
#define DC_LEAD(report) ((__global dc_value *)((report) + DC_REPORT_VALUES))[1]

// Other pieces leave a piece's carry and edge after its report. The values are those of `scan_input`.
#define DC_IN_REPORT 2
#define DC_READ_REPORT                                                       \
    if (!DC_COMPACT && has_carry == DC_IN_REPORT)                                           \
        carry = ((__global const dc_value *)(report + DC_REPORT_VALUES))[2]; \
    if (DC_NEIGHBOURS && !DC_COMPACT && has_edge == DC_IN_REPORT)            \
        edge = *(__global const dc_key *)(report + DC_REPORT_EDGE)

#if DC_NEIGHBOURS
#define DC_IS_HEAD(previous, key, i) (!dc_test(e, previous, key))
#else
#define DC_IS_HEAD(previous, key, i) dc_test(e, key, DC_POSITION(i))
#endif

#if DC_COMPACT && DC_VALUED
// The head with index `rank` ends the run before it. If `rank` is 0, that run began in another
// piece.
DC_INLINE void dc_close_run(const dc_env *e, __global uchar *report, uint rank, dc_value sum)
{
    if (rank == 0)
        DC_LEAD(report) = sum;
    else
        dc_store_values(e, rank - 1, sum);
}
#endif

DC_INLINE dc_state dc_carried(dc_value carry)
{
    dc_state state;
#if DC_KEYED
    state.count = 0;
#endif
#if DC_VALUED
    state.value = carry;
#endif
    return state;
}

DC_INLINE void dc_report(const dc_env *e, __global uchar *report, uint room, dc_state total)
{
#if DC_KEYED
    DC_HEADS(report) = total.count;
#endif
#if DC_VALUED
    DC_TAIL(report) = total.value;
#endif
#if DC_COMPACT && DC_VALUED
    if (total.count <= room)
        dc_close_run(e, report, total.count, total.value);
#endif
}
)CL";

} // namespace boost::compute::distributed::detail::kernels

#endif
