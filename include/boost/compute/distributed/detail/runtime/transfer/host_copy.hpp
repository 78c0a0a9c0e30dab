// Distributed under the Boost Software License, Version 1.0.
// See LICENSE_1_0.txt or https://www.boost.org/LICENSE_1_0.txt

#ifndef BOOST_COMPUTE_DISTRIBUTED_DETAIL_RUNTIME_TRANSFER_HOST_COPY_HPP
#define BOOST_COMPUTE_DISTRIBUTED_DETAIL_RUNTIME_TRANSFER_HOST_COPY_HPP

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <cstring>

#if defined(__SSE2__) || defined(_M_X64)
#include <emmintrin.h>
#endif

namespace boost::compute::distributed::detail {

/// Copies one block of a transfer that is too large for the caches. `memcpy` sees only the block,
/// and so first reads each line that it is to overwrite, which takes almost twice the time.
inline void copy_past_caches(char *to, const char *from, std::size_t size)
{
    std::size_t done = 0;
#if defined(__SSE2__) || defined(_M_X64)
    constexpr std::size_t line = 64;
    constexpr std::size_t ahead = 8192;
    done = std::min(size, line - reinterpret_cast<std::uintptr_t>(to) % line);
    std::memcpy(to, from, done);
    for (; size - done >= line; done += line) {
        _mm_prefetch(from + std::min(done + ahead, size - 1), _MM_HINT_T1);
        for (std::size_t at = done; at != done + line; at += sizeof(__m128i)) {
            _mm_stream_si128(reinterpret_cast<__m128i *>(to + at),
                             _mm_loadu_si128(reinterpret_cast<const __m128i *>(from + at)));
        }
    }
    _mm_sfence();
#endif
    std::memcpy(to + done, from + done, size - done);
}

} // namespace boost::compute::distributed::detail

#endif
