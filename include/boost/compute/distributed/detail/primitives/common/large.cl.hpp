// Distributed under the Boost Software License, Version 1.0.
// See LICENSE_1_0.txt or https://www.boost.org/LICENSE_1_0.txt

#ifndef BOOST_COMPUTE_DISTRIBUTED_DETAIL_PRIMITIVES_COMMON_LARGE_CL_HPP
#define BOOST_COMPUTE_DISTRIBUTED_DETAIL_PRIMITIVES_COMMON_LARGE_CL_HPP

namespace boost::compute::distributed::detail::kernels {

/// What the fold and scan kernels for large elements share. It needs `state`.
inline constexpr const char *large = R"CL(
// A GPU's compiler expands a struct word by word wherever a function takes or returns it, so the
// ordinary kernels take many minutes to build for 4 KiB. These kernels pass addresses, and call
// each binding in one place only.

#if DC_VALUED
DC_NOT_INLINED void dc_read_value(const dc_env *e, ulong i, dc_value *to)
{
    *to = dc_load_value(e, i);
}

// `result` may be either operand.
DC_NOT_INLINED void dc_apply(const dc_env *e, const dc_value *left, const dc_value *right,
                             dc_value *result)
{
    const dc_value sum = dc_op(e, *left, *right);
    *result = sum;
}
#endif
)CL";

} // namespace boost::compute::distributed::detail::kernels

#endif
