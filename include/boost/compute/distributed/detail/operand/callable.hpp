// Distributed under the Boost Software License, Version 1.0.
// See LICENSE_1_0.txt or https://www.boost.org/LICENSE_1_0.txt

#ifndef BOOST_COMPUTE_DISTRIBUTED_DETAIL_OPERAND_CALLABLE_HPP
#define BOOST_COMPUTE_DISTRIBUTED_DETAIL_OPERAND_CALLABLE_HPP

#include <boost/compute/distributed/detail/runtime/memory/storage.hpp>
#include <boost/compute/distributed/detail/types/type.hpp>

#include <cstdlib>
#include <memory>
#include <string>
#include <vector>

namespace boost::compute::distributed::detail {

/// A container with one buffer per device queue. A buffer may be replaced before a kernel starts.
class sharded
{
public:
    virtual ~sharded() = default;

    /// Applies what earlier kernels changed. It runs once before a kernel is built for any device
    /// queue.
    virtual void refresh(call &, bool /*writable*/) {}

    /// Readies one device queue's buffer for that kernel.
    virtual void open(call &, std::size_t /*queue_index*/, bool /*writable*/) {}

    /// Whether device queues that write to it for so many elements must take turns, to keep to its
    /// capacity.
    virtual bool needs_turns(index /*elements*/) const { return false; }
    /// Tells one device queue what another has just changed.
    virtual void pass_turn(call &, std::size_t /*from*/, std::size_t /*to*/) {}

    virtual cl_mem buffer(std::size_t queue_index, bool writable) const = 0;
};

/// A device function with its C++ type erased: an expression, and what that refers to.
///
/// In the expression, `$n` is input n, `@n` is `captures[n]`, and `#n` names `definitions[n]`.
struct callable
{
    struct definition
    {
        std::string name;
        std::string source;
    };

    /// A value, or a pointer to elements, that reaches the kernel as an argument.
    struct capture
    {
        const type *element = nullptr;
        bytes value;
        /// For a pointer: the buffer, or one copy of it per device.
        std::vector<placed_buffer> copies;
        bool writable = false;
        /// Keeps borrowed buffers out of their pool.
        std::vector<std::shared_ptr<const storage>> owners = {};
        /// If set, this gives the buffer, and `copies` only marks the capture as a pointer.
        std::shared_ptr<sharded> shards = {};
        /// Set for a `double` constant that a device without doubles may take as a `float`.
        bool narrows = false;
    };

    /// What a comparator is known to do.
    enum class direction
    {
        unknown,
        ascending,
        descending
    };

    std::string expression;
    /// If the expression compares vectors part by part, this tells whether they are equal, or
    /// unequal, as wholes.
    std::string truth;
    /// For a function that picks from its two inputs and seldom wants the second, this tells
    /// whether it takes anything of that.
    std::string takes_second;
    std::vector<definition> definitions;
    std::vector<capture> captures;
    /// Types that the text names, beyond those of the inputs and the result.
    std::vector<const type *> types;
    /// Whether swapping two inputs is known to leave the result alone.
    bool commutative = false;
    /// Whether it is known to be the sum of its two inputs.
    bool adds = false;
    /// Whether it is a part of its one input, which can be assigned to.
    bool is_lvalue = false;
    direction order = direction::unknown;
    /// Bit n is set if the expression changes input n.
    unsigned changes = 0;
    /// Those of `changes` that are there to receive a second result, as from `modf`.
    unsigned receives = 0;
    /// Whether it turns integers into doubles, for which floats could not stand in.
    bool widens_integers = false;
    /// The largest constant subscript of a neighbourhood, without its sign.
    index reach = 0;
    /// The expressions of the other subscripts, each after those inside it.
    std::vector<std::string> subscripts;

    /// Whether a device without double precision cannot run it.
    bool needs_doubles() const;

    /// Whether running it twice could make a difference, because it holds a pointer that it might
    /// write through.
    bool has_effects() const;

    /// The expression in brackets, with other text for its inputs.
    std::string on(const std::string &first, const std::string &second = {}) const;

    // These return the text that stands for what they added.

    std::string add(capture item);

    template<class T>
    std::string add_value(const T &value)
    {
        return add({&type_of<T>(), to_bytes(value), {}, false});
    }

    /// A number that the user wrote into an expression.
    template<class T>
    std::string add_constant(const T &value)
    {
        std::string text = add_value(value);
        captures.back().narrows = std::is_same_v<T, double>;
        return text;
    }

    std::string add_definition(std::string name, std::string source);

    /// Adds a source behind an include guard. The returned text is a comment.
    std::string require(const char *name, const std::string &source);

    template<class T>
    const std::string &add_type()
    {
        types.push_back(&type_of<T>());
        return types.back()->name;
    }
};

/// `$n`, `@n` or `#n`.
std::string reference_to(char sign, std::size_t n);

/// A callable's expression with `text_for(sign, n)` in the place of each `$n`, `@n` and `#n`.
template<class Text>
std::string expand(const std::string &expression, const Text &text_for)
{
    std::string text;
    for (const char *at = expression.c_str(); *at != 0;) {
        const char sign = *at++;
        if ((sign != '$' && sign != '@' && sign != '#') || *at < '0' || *at > '9') {
            text += sign;
            continue;
        }
        char *end = nullptr;
        text += text_for(sign, std::size_t(std::strtoul(at, &end, 10)));
        at = end;
    }
    return text;
}

callable from_expression(std::string expression);

callable negated(callable test);

/// A function of two inputs that takes them the other way round.
callable swapped(callable function);

} // namespace boost::compute::distributed::detail

#ifndef BOOST_COMPUTE_DISTRIBUTED_COMPILED
#include <boost/compute/distributed/detail/operand/callable.ipp>
#endif

#endif
