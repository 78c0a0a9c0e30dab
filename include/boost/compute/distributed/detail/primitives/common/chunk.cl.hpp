// Distributed under the Boost Software License, Version 1.0.
// See LICENSE_1_0.txt or https://www.boost.org/LICENSE_1_0.txt

#ifndef BOOST_COMPUTE_DISTRIBUTED_DETAIL_PRIMITIVES_COMMON_CHUNK_CL_HPP
#define BOOST_COMPUTE_DISTRIBUTED_DETAIL_PRIMITIVES_COMMON_CHUNK_CL_HPP

namespace boost::compute::distributed::detail::kernels {

/// What one work-item needs to fold a chunk of its own. Needs `state`, `DC_COMMUTATIVE` and
/// `DC_INTEGER`.
inline constexpr const char *chunk = R"CL(
// Combines states in the pattern of a binary counter's carries, which gives floats the error of a
// pairwise sum.
typedef struct {
    dc_state sum[24];
    uint pushed;
} dc_cascade;

DC_INLINE void dc_push(const dc_env *e, dc_cascade *cascade, dc_state x)
{
    uint depth = popcount(cascade->pushed);
    for (uint carries = cascade->pushed++; carries & 1; carries /= 2)
        x = dc_combine(e, cascade->sum[--depth], x);
    cascade->sum[depth] = x;
}

DC_INLINE dc_state dc_total(const dc_env *e, const dc_cascade *cascade)
{
    uint depth = popcount(cascade->pushed);
    dc_state total = cascade->sum[--depth];
    while (depth != 0)
        total = dc_combine(e, cascade->sum[--depth], total);
    return total;
}

#if DC_VALUED
#define DC_ROWS 16
#define DC_STEP (DC_ROWS / DC_STRETCHES * DC_RUN)

// The fold of the values from `i` to `end`, of which there is at least one.
DC_INLINE dc_value dc_fold_chunk(const dc_env *e, ulong i, ulong end)
{
    dc_cascade cascade;
    cascade.pushed = 0;
    dc_state block;
#if DC_KEYED
    block.count = 0;
#endif

#if DC_COMMUTATIVE
    // Columns are independent, so the compiler gives each a lane of a vector register. The rows
    // come from DC_STRETCHES stretches of the chunk. A core's own prefetcher follows each page
    // separately, so on some processors memory arrives sooner from several at once.
    const ulong ahead = end - i;
    const ulong stretch = ahead / (DC_ROWS * DC_RUN) * DC_STEP;
    for (const ulong stop = i + stretch; i < stop;) {
        dc_value column[DC_RUN];
        dc_prefetch_value(e, i + ahead);
        DC_VECTORISE for (uint k = 0; k < DC_RUN; ++k)
            column[k] = dc_load_value(e, i + k);
        // Integers lose no digits, so their columns go on to the end.
        uint row = 1;
        do {
            for (; row < DC_ROWS; ++row) {
                const ulong at = i + row % DC_STRETCHES * stretch + row / DC_STRETCHES * DC_RUN;
                dc_prefetch_value(e, at + ahead);
                DC_VECTORISE for (uint k = 0; k < DC_RUN; ++k)
                    column[k] = dc_op(e, column[k], dc_load_value(e, at + k));
            }
            row = 0;
            i += DC_STEP;
        } while (DC_INTEGER && i < stop);
        DC_UNROLL for (uint width = DC_RUN / 2; width != 0; width /= 2)
            DC_VECTORISE for (uint k = 0; k < width; ++k)
                column[k] = dc_op(e, column[k], column[k + width]);
        block.value = column[0];
        dc_push(e, &cascade, block);
    }
    i += (DC_STRETCHES - 1) * stretch;
#endif

#if !DC_COMMUTATIVE && DC_INTEGER
    // The compiler vectorises this where it can see that the operator commutes after all. Floats
    // would not gain, and would lose digits in so long a chain.
    for (; end - i > 4 * DC_RUN; i += 4 * DC_RUN + 1) {
        DC_UNROLL for (uint k = 0; k < 4 * DC_RUN; k += DC_RUN)
            dc_prefetch_value(e, i + k);
        dc_value sum = dc_load_value(e, i);
        DC_VECTORISE for (uint k = 0; k < 4 * DC_RUN; ++k)
            sum = dc_op(e, sum, dc_load_value(e, i + 1 + k));
        block.value = sum;
        dc_push(e, &cascade, block);
    }
#elif !DC_COMMUTATIVE && DC_RUN >= 8
    // Each step of a fold waits for the one before, so four runs are folded side by side.
    for (; end - i >= 4 * DC_RUN; i += 4 * DC_RUN) {
        dc_value sum[4];
        DC_UNROLL for (uint n = 0; n < 4; ++n) {
            dc_prefetch_value(e, i + n * DC_RUN);
            sum[n] = dc_load_value(e, i + n * DC_RUN);
        }
        for (uint k = 1; k < DC_RUN; ++k)
            DC_UNROLL for (uint n = 0; n < 4; ++n)
                sum[n] = dc_op(e, sum[n], dc_load_value(e, i + n * DC_RUN + k));
        block.value = dc_op(e, dc_op(e, sum[0], sum[1]), dc_op(e, sum[2], sum[3]));
        dc_push(e, &cascade, block);
    }
#endif

    for (; i < end; i += DC_RUN) {
        const ulong stop = min(i + DC_RUN, end);
        dc_prefetch_value(e, i);
        block.value = dc_load_value(e, i);
        for (ulong k = i + 1; k < stop; ++k)
            block.value = dc_op(e, block.value, dc_load_value(e, k));
        dc_push(e, &cascade, block);
    }
    return dc_total(e, &cascade).value;
}
#endif
)CL";

} // namespace boost::compute::distributed::detail::kernels

#endif
