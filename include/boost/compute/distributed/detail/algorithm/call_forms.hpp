// Distributed under the Boost Software License, Version 1.0.
// See LICENSE_1_0.txt or https://www.boost.org/LICENSE_1_0.txt

#ifndef BOOST_COMPUTE_DISTRIBUTED_DETAIL_ALGORITHM_CALL_FORMS_HPP
#define BOOST_COMPUTE_DISTRIBUTED_DETAIL_ALGORITHM_CALL_FORMS_HPP
#include <boost/compute/distributed/detail/algorithm/input.hpp>
#include <boost/compute/distributed/detail/algorithm/output.hpp>
#include <boost/compute/distributed/detail/algorithm/queue_argument.hpp>
#include <boost/compute/distributed/detail/codegen/function.hpp>

#include <array>
#include <cstddef>
#include <initializer_list>
#include <string_view>
#include <type_traits>

/// Lists the forms in which an algorithm can be called. It is a macro because the message of a
/// `static_assert` must be a literal.
#define BOOST_COMPUTE_DISTRIBUTED_DETAIL_FORMS(text)                                               \
    static constexpr const char *forms = text;                                                     \
    template<class... Arguments>                                                                   \
    struct wrong_call : any_result                                                                 \
    {                                                                                              \
        static_assert(fits_forms<Arguments...>(text),                                              \
                      "this algorithm takes " text ", where a range may stand for two iterators"); \
    }

namespace boost::compute::distributed::detail {

// Checks the arguments of a call against the forms that its algorithm lists.

/// Which kinds of parameter an argument can stand for.
struct argument_roles
{
    bool range = false;
    bool iterator = false;
    bool sequence = false;
    bool function = false;
    bool value = false;
    bool into = false;
    bool grid = false;
    bool matrix = false;
};

template<class T>
inline constexpr bool is_replacement = false;

template<class Vector>
inline constexpr bool is_replacement<replacement<Vector>> = true;
template<class... Vectors>
inline constexpr bool is_replacement<zipped_replacement<Vectors...>> = true;

template<class T>
inline constexpr bool is_grid = false;

template<class T>
inline constexpr bool is_matrix = false;

template<class Argument>
constexpr argument_roles roles_of()
{
    using given = std::remove_reference_t<Argument>;
    using plain = std::decay_t<Argument>;
    argument_roles roles;
    roles.into = is_scalar_result<plain>;
    roles.grid = is_grid<plain>;
    roles.matrix = is_matrix<plain>;
    if (roles.into || roles.matrix) {
        return roles;
    }
    roles.range = is_range<given>;
    roles.iterator = is_iterator<given> && !std::is_function_v<std::remove_pointer_t<plain>>;
    roles.sequence = roles.range || roles.iterator || is_replacement<plain>;
    roles.function = !roles.sequence && !std::is_arithmetic_v<plain>;
    if constexpr (is_range<given>) {
        // An element may be a `std::array`.
        roles.value = !roles.iterator && std::is_trivially_copyable_v<plain>;
    } else {
        roles.value = !roles.sequence && !is_device_function<plain>;
    }
    return roles;
}

/// A call's arguments, without the queue. Forms are written as in the documentation, such as
/// "(first, last, result, [function,] queue) or (...)". A parameter's name tells what it takes.
class call_arguments
{
public:
    constexpr call_arguments(const argument_roles *roles, std::size_t count)
        : m_roles(roles), m_count(count)
    {}

    constexpr bool fit(std::string_view forms) const
    {
        const std::size_t open = forms.find('(');
        return open != std::string_view::npos &&
               (fit_from(forms.substr(open + 1), 0) || fit(forms.substr(open + 1)));
    }

private:
    static constexpr bool is_among(std::string_view word,
                                   std::initializer_list<std::string_view> words)
    {
        bool found = false;
        for (const std::string_view each : words) {
            found = found || each == word;
        }
        return found;
    }

    /// What follows the optional parameters that `form` begins with.
    static constexpr std::string_view after_brackets(std::string_view form)
    {
        int depth = 0;
        do {
            depth += int(form.front() == '[') - int(form.front() == ']');
            form.remove_prefix(1);
        } while (depth != 0);
        return form;
    }

    /// Whether the arguments from number `next` on fit the rest of one form.
    constexpr bool fit_from(std::string_view form, std::size_t next) const
    {
        form.remove_prefix(form.find_first_not_of(" ,]"));
        if (form.front() == '[') {
            return fit_from(form.substr(1), next) || fit_from(after_brackets(form), next);
        }
        const std::string_view word = form.substr(0, form.find_first_of(",)"));
        const std::string_view rest = form.substr(word.size());
        if (word == "queue") {
            return next == m_count;
        }
        if (is_among(word, {"last", "last1", "last2", "map_last", "values_last"})) {
            // A range stands for both of its iterators. An array can be either.
            return (m_roles[next - 1].range && fit_from(rest, next)) ||
                   (next < m_count && m_roles[next - 1].iterator && m_roles[next].iterator &&
                    fit_from(rest, next + 1));
        }
        return next < m_count && takes(word, m_roles[next]) && fit_from(rest, next + 1);
    }

    static constexpr bool takes(std::string_view word, const argument_roles &given)
    {
        if (is_among(word, {"function", "predicate", "compare", "transform", "generator"})) {
            return given.function;
        }
        if (is_among(word, {"value", "old_value", "new_value", "initial", "count", "low", "high",
                            "radius", "edges", "seed"})) {
            return given.value;
        }
        if (word == "grid" || word == "matrix") {
            return word == "grid" ? given.grid : given.matrix;
        }
        if (word == "range" || word == "middle" || word == "nth") {
            return word == "range" ? given.range : given.iterator;
        }
        return word == "into" ? given.into : given.sequence;
    }

    const argument_roles *m_roles;
    std::size_t m_count;
};

/// The last of the `Arguments` is the queue.
template<class... Arguments>
constexpr bool fits_forms(std::string_view forms)
{
    const std::array<argument_roles, sizeof...(Arguments)> roles{roles_of<Arguments>()...};
    return call_arguments(roles.data(), roles.size() - 1).fit(forms);
}

} // namespace boost::compute::distributed::detail

#endif
