// Distributed under the Boost Software License, Version 1.0.
// See LICENSE_1_0.txt or https://www.boost.org/LICENSE_1_0.txt

#ifndef BOOST_COMPUTE_DISTRIBUTED_DETAIL_PRIMITIVES_COMMON_MASK_CL_HPP
#define BOOST_COMPUTE_DISTRIBUTED_DETAIL_PRIMITIVES_COMMON_MASK_CL_HPP

namespace boost::compute::distributed::detail::kernels {

/// A CPU kernel that wants only some elements collects them as bits and visits those. That avoids a
/// branch per element, and stores whose address depends on the previous element.
inline constexpr const char *mask = R"CL(
// Bit k is `flags[k]`, which is 0 or 1. There are at most 64, and they are aligned to 8 bytes.
DC_INLINE ulong dc_mask_of(const uchar *flags, uint count)
{
    ulong mask = 0;
#ifdef __ENDIAN_LITTLE__
    if (count == 64) {
        // The product collects one bit from each of eight bytes.
        const ulong *const eights = (const ulong *)flags;
        DC_UNROLL for (uint k = 0; k < 8; ++k)
            mask |= eights[k] * 0x0102040810204080ul >> 56 << 8 * k;
        return mask;
    }
#endif
    for (uint k = 0; k < count; ++k)
        mask |= (ulong)flags[k] << k;
    return mask;
}

DC_INLINE uint dc_lowest_bit(ulong mask)
{
    return popcount((mask - 1) & ~mask);
}
)CL";

} // namespace boost::compute::distributed::detail::kernels

#endif
