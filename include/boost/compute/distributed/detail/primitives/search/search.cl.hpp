// Distributed under the Boost Software License, Version 1.0.
// See LICENSE_1_0.txt or https://www.boost.org/LICENSE_1_0.txt

#ifndef BOOST_COMPUTE_DISTRIBUTED_DETAIL_PRIMITIVES_SEARCH_SEARCH_CL_HPP
#define BOOST_COMPUTE_DISTRIBUTED_DETAIL_PRIMITIVES_SEARCH_SEARCH_CL_HPP

namespace boost::compute::distributed::detail::kernels {

/// For each `needle`, stores to `result` how many elements of `key` are less than it or, with
/// `DC_UPPER`, not greater than it. The count starts at `base`.
inline constexpr const char *search = R"CL(
#if DC_UPPER
#define DC_IS_LEFT(key, needle) (!dc_before(e, needle, key))
#else
#define DC_IS_LEFT(key, needle) dc_before(e, key, needle)
#endif

// A work-item's DC_BATCH searches take each step together, so that their cache misses overlap.
DC_KERNEL(dc_search, DC_GROUP)(uint size, uint count, ulong base, DC_PARAMETERS)
{
    DC_BEGIN;
    const uint first = get_global_id(0) * DC_BATCH;
    if (first >= count)
        return;
    dc_needle needle[DC_BATCH];
    uint low[DC_BATCH];
    for (uint k = 0; k < DC_BATCH; ++k) {
        needle[k] = dc_load_needle(e, min(first + k, count - 1));
        low[k] = 0;
    }
    // Each answer is from `low` to `low + open`.
#if DC_FEW
    // A search then waits for memory most of the time, so each of its steps reads seven keys at once.
    for (uint open = size; open != 0;) {
        const uint step = open / 8 + 1;
        uint passed = 0;
        DC_UNROLL for (uint k = 1; k < 8; ++k)
            passed += (k * step <= open) &
                      (DC_IS_LEFT(dc_load_key(e, low[0] + min(k * step, open) - 1), needle[0]) != 0);
        low[0] += passed * step;
        open = min(step - 1, open - passed * step);
    }
#elif DC_BATCH == 1
    // A search that need not keep step with others usually saves the last read.
    for (uint open = size; open != 0;) {
        const uint skipped = open / 2;
        const bool left = DC_IS_LEFT(dc_load_key(e, low[0] + skipped), needle[0]);
        low[0] += left ? skipped + 1 : 0;
        open = left ? open - skipped - 1 : skipped;
    }
#else
    for (uint open = size; open != 0; open /= 2) {
        const uint step = open - open / 2;
#if DC_JOINED
        // Scalar code would branch on each key's buffer. In one buffer, it can be the faster.
        DC_VECTORISE
#endif
        for (uint k = 0; k < DC_BATCH; ++k)
            low[k] += step & -(uint)DC_IS_LEFT(dc_load_key(e, low[k] + step - 1), needle[k]);
    }
#endif
    for (uint k = 0; k < DC_BATCH; ++k)
        if (first + k < count)
            dc_store_result(e, first + k, base + low[k]);
}
)CL";

} // namespace boost::compute::distributed::detail::kernels

#endif
