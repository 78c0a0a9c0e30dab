// Distributed under the Boost Software License, Version 1.0.
// See LICENSE_1_0.txt or https://www.boost.org/LICENSE_1_0.txt

#ifndef BOOST_COMPUTE_DISTRIBUTED_DETAIL_CODEGEN_KERNEL_BINDINGS_HPP
#define BOOST_COMPUTE_DISTRIBUTED_DETAIL_CODEGEN_KERNEL_BINDINGS_HPP

#include <boost/compute/distributed/detail/operand/operand.hpp>

#include <array>
#include <cstdint>
#include <cstring>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

namespace boost::compute::distributed::detail {

/// Where a kernel finds the first element of a leaf: a buffer and an offset in elements.
struct location
{
    cl_mem buffer = nullptr;
    index offset = 0;
    /// For a joined leaf: the segments from the one with that element to the leaf's last.
    const segment *first = nullptr;
    const segment *last = nullptr;
};

/// A launch takes longer with each argument, so the first few offsets and numbers among the
/// generated ones share a `ulong8`, which comes last. The others are a `ulong` each.
using shared_words = std::array<cl_ulong, 8>;

/// Whether a captured value of this type reaches a kernel in such a word.
inline bool travels_in_word(const type &of)
{
    return of.is_scalar() && of.definition.empty() && (of.size == 4 || of.size == 8);
}

/// The inputs, outputs and functions that a kernel's text leaves open. They give the key for the
/// program cache, the source if the cache misses (see prelude.hpp), and the arguments of each
/// launch. It refers to its operands and functions, and does not copy them.
class kernel_bindings
{
public:
    using type_list = short_list<const type *, 4>;

    struct binding
    {
        enum class kind
        {
            input,
            output,
            function
        };

        kind form;
        const char *name;
        const operand *data;
        const callable *function;
        /// The type that an input or a function yields, or that an output takes.
        const type *value;
        type_list parameters;
    };

    using locator = std::function<location(const operand &leaf, bool output)>;

    /// Defines `dc_NAME`, its type, and `dc_load_NAME`, `dc_load_NAME_run`, `dc_prefetch_NAME`.
    kernel_bindings &input(const char *name, const operand &data)
    {
        return add({binding::kind::input, name, &data, nullptr, data.element, {}});
    }

    /// Defines `dc_store_NAME` and `dc_store_NAME_run`, which take a `from` and convert it.
    kernel_bindings &output(const char *name, const operand &data, const type &from)
    {
        return add({binding::kind::output, name, &data, nullptr, &from, {}});
    }

    /// Defines `dc_NAME(e, ...)`.
    kernel_bindings &function(const char *name, const callable &body, const type &result,
                              const type_list &parameters);

    const std::vector<binding> &all() const { return m_bindings; }

    /// Two sets of bindings have equal keys only if they have the same source.
    std::string_view key() const { return {m_key.data(), m_key.size()}; }

    /// The sizes of the smallest and the largest element that is loaded or stored.
    index narrowest() const { return m_narrowest; }
    index widest() const { return m_widest; }

    /// The size of the largest element in memory; 0 if there is none.
    index widest_in_memory() const { return m_widest_in_memory; }

    bool captures_containers() const { return !m_containers.empty(); }

    /// Whether a device without double precision cannot run the kernel.
    bool needs_doubles() const;

    /// The generated arguments, for a launch on `target` whose element 0 is position `begin`.
    arguments bind(const call &work, std::size_t target, index begin, const locator &locate) const;

    /// The captured containers for which the device queues of a call on so many elements must take
    /// turns.
    std::vector<sharded *> contested(index elements) const;

    /// Whether a function captures the buffer with the first element of a stored operand.
    bool captures(const operand &leaf) const;

    /// Readies the containers that the functions captured, and throws unless the device queue can
    /// reach every captured buffer.
    void check_captures(call &work, std::size_t target) const;

private:
    /// Walks the trees in the order in which the prelude declares their parameters.
    struct binder
    {
        const kernel_bindings &owner;
        const call &work;
        const device_queue &target;
        std::size_t number;
        const locator &locate;
        arguments &list;
        shared_words words{};
        std::size_t word_count = 0;

        void add_word(cl_ulong word);
        void bind(const operand &node, bool output);

        void bind(const callable &function);
        void bind_joined(const location &found);

        cl_mem nearest(const std::vector<placed_buffer> &copies) const;
    };

    /// Whether any of the functions may change a container that one of them captures.
    bool changes(const sharded &container) const;

    kernel_bindings &add(const binding &item);

    /// Adds numbers, and the addresses by which types are known, to the key.
    template<class... Plain>
    void note(Plain... values)
    {
        const std::uintptr_t words[] = {std::uintptr_t(values)...};
        std::memcpy(m_key.extend(sizeof(words)), words, sizeof(words));
    }

    void note_text(std::string_view text);

    void note_operand(const operand &node);

    void note_function(const callable &function);

    std::vector<binding> m_bindings;
    short_list<char, 768> m_key;
    index m_narrowest = 16;
    index m_widest = 1;
    index m_widest_in_memory = 0;
    /// The captures that are pointers, and those of them that are concurrent containers.
    std::vector<const callable::capture *> m_buffers;
    std::vector<const callable::capture *> m_containers;
    mutable bool m_refreshed = false;
};

} // namespace boost::compute::distributed::detail

#ifndef BOOST_COMPUTE_DISTRIBUTED_COMPILED
#include <boost/compute/distributed/detail/codegen/kernel_bindings.ipp>
#endif

#endif
