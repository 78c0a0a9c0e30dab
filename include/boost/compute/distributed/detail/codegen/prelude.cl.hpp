// Distributed under the Boost Software License, Version 1.0.
// See LICENSE_1_0.txt or https://www.boost.org/LICENSE_1_0.txt

#ifndef BOOST_COMPUTE_DISTRIBUTED_DETAIL_CODEGEN_PRELUDE_CL_HPP
#define BOOST_COMPUTE_DISTRIBUTED_DETAIL_CODEGEN_PRELUDE_CL_HPP

namespace boost::compute::distributed::detail::kernels {

/// What the generated text builds on. It comes after the user's source, which it cannot disturb.
inline constexpr const char *prelude_macros = R"CL(
// Fusing a multiply and an add changes the last bit on some devices and not on others.
#pragma OPENCL FP_CONTRACT OFF

#define DC_KERNEL(name, group) __kernel __attribute__((reqd_work_group_size(group, 1, 1))) void name

// `regcall` passes each member on its own; see `packs_small_structs` in the device info.
#if DC_BY_MEMBERS && defined(__x86_64__)
#define DC_INLINE static __attribute__((always_inline, regcall))
#else
#define DC_INLINE static __attribute__((always_inline))
#endif
#define DC_NOT_INLINED static __attribute__((noinline))

// Where a launch's element `i` is in the whole range.
#define DC_POSITION(i) (e->dc_m0 + (i))

// Unrolling loops over the words of a wide element would make the build many times slower.
#if DC_WIDE_ELEMENTS
#define DC_UNROLL _Pragma("unroll 1")
#else
#define DC_UNROLL _Pragma("unroll")
#endif

// For a value that is used after a barrier; see `loses_private_values` in the device info.
#if DC_LOSES_VALUES
#define DC_KEPT volatile
#else
#define DC_KEPT
#endif

// For the index of a load; see `repeats_loads` in the device info.
#if DC_REPEATS_LOADS
#define DC_LOAD_ONCE(i) __asm__("" : "+r"(i))
#else
#define DC_LOAD_ONCE(i)
#endif

// PoCL puts barriers of its own into a loop if it believes that all work-items run it alike, and
// gets nested loops wrong that way. It leaves alone what follows a branch on the work-item, so these
// macros add one that is never taken. A kernel with barriers cannot return early, so there the branch
// is around the user's function alone.
#if defined(POCL_DEVICE_ADDRESS_BITS) && DC_GPU
#define DC_BRANCH_IN_FUNCTION(T)                                           \
    const union { uchar dc_bytes[sizeof(T)]; T dc_zero; } dc_none = {{0}}; \
    if (get_local_id(1) != 0) return dc_none.dc_zero
#else
#define DC_BRANCH_IN_FUNCTION(T)
#endif
#if defined(POCL_DEVICE_ADDRESS_BITS) && !DC_GPU
#define DC_BRANCH_IN_KERNEL if (get_local_id(1) != 0) return
#else
#define DC_BRANCH_IN_KERNEL
#endif

// PoCL 5.0 vectorises only the loops that ask for it. See also `unrolls_early` in the device info.
#define DC_PRAGMA(text) DC_PRAGMA_OF(text)
#define DC_PRAGMA_OF(text) _Pragma(#text)
#if DC_VECTOR_WIDTH <= 1
#define DC_VECTORISE
#elif DC_UNROLLS_EARLY
#define DC_VECTORISE DC_PRAGMA(clang loop vectorize_width(DC_VECTOR_WIDTH) unroll(disable))
#else
#define DC_VECTORISE DC_PRAGMA(clang loop vectorize_width(DC_VECTOR_WIDTH))
#endif

// The same for a loop over one run, which then takes a single step. An array that it fills can stay
// in registers.
#if DC_VECTOR_WIDTH <= 1
#define DC_VECTORISE_RUN
#else
#define DC_VECTORISE_RUN DC_VECTORISE DC_PRAGMA(clang loop interleave_count(DC_RUN / DC_VECTOR_WIDTH))
#endif

// For a loop whose sum must keep its order. Intel's CPU compiler vectorises sums of floats even
// without an option that allows it.
#if DC_GPU
#define DC_IN_ORDER
#else
#define DC_IN_ORDER _Pragma("clang loop vectorize(disable)")
#endif

// The place `a` if `i < end`, and otherwise `b`. A CPU's compiler would branch on a choice of where
// to store, and random indices would then take several times as long.
#if DC_GPU
#define DC_ADDRESS(buffer, at) ((buffer) + (at))
#define DC_IF_BELOW(i, end, a, b) ((i) < (end) ? (a) : (b))
#else
#define DC_ADDRESS(buffer, at) ((size_t)(buffer) + (size_t)(at) * sizeof(*(buffer)))
#define DC_IF_BELOW(i, end, a, b) \
    (((a) & (size_t)((long)((i) - (end)) >> 63)) | ((b) & ~(size_t)((long)((i) - (end)) >> 63)))
#endif

// A run is DC_RUN consecutive elements, which move as words of up to 16 bytes.
#define DC_RUN_WORDS(T, Word) (DC_RUN * sizeof(T) / sizeof(Word))
#define DC_DECLARE_RUN(name, T, Word) union { T item[DC_RUN]; Word word[DC_RUN_WORDS(T, Word)]; } name
#define DC_READ_RUN(name, T, Word, from)                          \
    DC_UNROLL for (uint dc_w = 0; dc_w < DC_RUN_WORDS(T, Word); ++dc_w) \
        name.word[dc_w] = ((__global const Word *)(from))[dc_w]
#define DC_WRITE_RUN(name, T, Word, to)                           \
    DC_UNROLL for (uint dc_w = 0; dc_w < DC_RUN_WORDS(T, Word); ++dc_w) \
        DC_PUT(name.word[dc_w], (__global Word *)(to) + dc_w)

#if DC_NONTEMPORAL
#define DC_PUT(word, to) __builtin_nontemporal_store(word, to)
#else
#define DC_PUT(word, to) (*(to) = (word))
#endif

// Prefetches the run that is `distance` bytes after the one at `from`. That is into the second cache,
// or with DC_PREFETCHES_NEAR into the first.
#ifndef DC_PREFETCHES_NEAR
#define DC_PREFETCHES_NEAR 0
#endif
#if DC_PREFETCH
#define DC_PREFETCH_AT(from, distance)                                \
    DC_UNROLL for (uint dc_b = 0; dc_b < DC_RUN * sizeof(*(from)); dc_b += 64) \
        __builtin_prefetch((const void *)((size_t)(from) + (size_t)(distance) + dc_b), 0, 2 + DC_PREFETCHES_NEAR)
// A store asks for its cache line only when the stores before it are nearly done. This asks at once.
#define DC_PREFETCH_TARGET(element) __builtin_prefetch((const void *)(size_t)&(element), 1, 3)
#else
#define DC_PREFETCH_AT(from, distance)
#define DC_PREFETCH_TARGET(element) (void)0
#endif
#if DC_PTX
#define DC_PREFETCH_RUN(from) __asm__ volatile("prefetch.global.L2 [%0];" : : "l"(from))
#else
#define DC_PREFETCH_RUN(from) DC_PREFETCH_AT(from, DC_PREFETCH)
#endif
)CL";

/// See `unmasked_uniform_loads` in the device info. Launches have one dimension, so
/// `get_local_id(1)` is 0, but the compiler knows that only if it is told the group's size.
inline constexpr const char *varying_macros = R"CL(
#undef DC_KERNEL
#define DC_KERNEL(name, group) __kernel void name
#define get_group_id(dimension) (get_group_id(dimension) + get_local_id(1))
)CL";

} // namespace boost::compute::distributed::detail::kernels

#endif
