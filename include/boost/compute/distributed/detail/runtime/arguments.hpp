// Distributed under the Boost Software License, Version 1.0.
// See LICENSE_1_0.txt or https://www.boost.org/LICENSE_1_0.txt

#ifndef BOOST_COMPUTE_DISTRIBUTED_DETAIL_RUNTIME_ARGUMENTS_HPP
#define BOOST_COMPUTE_DISTRIBUTED_DETAIL_RUNTIME_ARGUMENTS_HPP

#include <boost/compute/distributed/detail/core/short_list.hpp>
#include <boost/compute/distributed/detail/runtime/opencl.hpp>

#include <cstddef>
#include <cstring>
#include <string>
#include <string_view>

namespace boost::compute::distributed::detail {

/// The bytes of one value, as host and device both lay it out.
using bytes = std::string;

template<class T>
bytes to_bytes(const T &value)
{
    const auto *const first = reinterpret_cast<const char *>(std::addressof(value));
    // NOLINTNEXTLINE(bugprone-sizeof-expression): T may be a handle, whose own bytes are meant.
    return {first, sizeof(T)};
}

template<class T>
T from_bytes(const bytes &value)
{
    // T need not have a default constructor.
    alignas(T) char aligned[sizeof(T)];
    std::memcpy(aligned, value.data(), sizeof(T));
    return *reinterpret_cast<const T *>(aligned);
}

/// Kernel arguments, in order.
class arguments
{
public:
    /// The value's C++ type must have the size of the kernel's parameter; `bool` stands for `uint`.
    template<class T>
    void add(const T &value)
    {
        if constexpr (std::is_same_v<T, bytes>) {
            add_bytes(value.data(), value.size());
        } else if constexpr (std::is_same_v<T, bool>) {
            add(cl_uint(value));
        } else {
            // NOLINTNEXTLINE(bugprone-sizeof-expression): T may be a handle, as in `to_bytes`.
            add_bytes(std::addressof(value), sizeof(T));
        }
    }

    /// Calls `visit` with the bytes of each, as a `std::string_view`.
    template<class Visit>
    void for_each(const Visit &visit) const
    {
        for (std::size_t at = 0; at != m_words.size(); at += 1 + words_for(m_words[at])) {
            visit(std::string_view(reinterpret_cast<const char *>(m_words.data() + at + 1),
                                   m_words[at]));
        }
    }

private:
    static std::size_t words_for(std::size_t size)
    {
        return (size + sizeof(std::size_t) - 1) / sizeof(std::size_t);
    }

    BOOST_FORCEINLINE void add_bytes(const void *first, std::size_t size)
    {
        std::size_t *const words = m_words.extend(1 + words_for(size));
        words[0] = size;
        std::memcpy(words + 1, first, size);
    }

    /// Each argument's size in bytes, and then its bytes.
    short_list<std::size_t, 48> m_words;
};

template<class... Values>
arguments make_arguments(const Values &...values)
{
    arguments list;
    (list.add(values), ...);
    return list;
}

// A kernel with many parameters describes them in a struct. Its `each(visit)` calls
// `visit(declaration, value)` for each parameter in order, and its `macro` names the list in
// OpenCL C.

template<class List>
arguments values_of(const List &given)
{
    arguments list;
    given.each([&](const char *, const auto &value) { list.add(value); });
    return list;
}

/// OpenCL C that defines `List::macro` as the list's parameters, followed by the generated ones.
template<class List>
const char *declarations_of()
{
    // It is never destroyed, so that destructors of static objects can still run algorithms.
    static const std::string *const source = [] {
        std::string text = std::string("#define ") + List::macro + " ";
        List().each(
            [&](const char *declaration, const auto &) { text.append(declaration).append(", "); });
        return new std::string(text + "DC_PARAMETERS\n");
    }();
    return source->c_str();
}

} // namespace boost::compute::distributed::detail

#endif
