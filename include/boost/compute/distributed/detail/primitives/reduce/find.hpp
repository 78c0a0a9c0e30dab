// Distributed under the Boost Software License, Version 1.0.
// See LICENSE_1_0.txt or https://www.boost.org/LICENSE_1_0.txt

#ifndef BOOST_COMPUTE_DISTRIBUTED_DETAIL_PRIMITIVES_REDUCE_FIND_HPP
#define BOOST_COMPUTE_DISTRIBUTED_DETAIL_PRIMITIVES_REDUCE_FIND_HPP

#include <boost/compute/distributed/detail/codegen/order.hpp>
#include <boost/compute/distributed/detail/exchange/replicate.hpp>
#include <boost/compute/distributed/detail/primitives/map/map.hpp>
#include <boost/compute/distributed/detail/primitives/reduce/fold.hpp>
#include <boost/optional.hpp>
#include <type_traits>

#include <string>
#include <utility>
#include <vector>

// Searches that fold to a position.

namespace boost::compute::distributed::detail {

/// The first position at which `test` holds for the inputs' elements, else their size.
index find_first(call &work, const std::vector<operand> &inputs, callable test);

/// The last such position, else their size.
index find_last(call &work, const std::vector<operand> &inputs, callable test);

/// The first position at which `test` holds for an element and the next, else the size.
index find_neighbours(call &work, const operand &values, callable test);

/// What an algorithm returns that asks whether `test` holds at some position. The front end runs
/// it.
struct pending_search
{
    /// It stops soon after the first such position.
    bool to_host(call &work) const;

    /// It is a fold of all positions, so the host need not wait for it.
    void to_scalar(call &work, const scalar_state &target) const;

    std::vector<operand> inputs;
    callable test;
    /// The answer if there is such a position.
    bool if_found;
};

/// Whether `a` comes before `b` in the order of a dictionary. Both have the type that `before`
/// compares.
bool is_lexicographically_less(call &work, const operand &a, const operand &b,
                               const callable &before);

enum class extreme
{
    least,
    greatest
};

/// The positions of the first extremes among 1 to 2^32 numbers of up to 32 bits, one for each of
/// `wanted`, which are one or two.
std::vector<index> find_narrow_extremes(call &work, const operand &values,
                                        const numeric_order &order,
                                        const std::vector<extreme> &wanted);

/// A search for the first least or greatest element, which gives what a sequential one gives.
///
/// A sequential search never moves on to an unordered element, such as NaN, and stays at the first
/// element if that is unordered. Picking the better of two is not associative among such elements.
/// So every such element except the first is replaced, before the fold, by something that cannot
/// win.
template<class T, class Compare>
class extreme_search
{
public:
    using placed = std::pair<T, index>;

    extreme_search(call &work, operand values, const Compare &compare)
        : m_work(work), m_compare(compare), m_inputs{std::move(values), positions()},
          m_order(find_numeric_order(type_of<T>(), erase_order<T, T>(compare)))
    {
        if (m_order || m_inputs[0].size == 0) {
            return;
        }
        // A function with side effects must run once per element.
        const operand first = m_inputs[0].slice(0, 1);
        m_first =
            replicate(work, first.is_stored() ? first : materialise(work, first), lifetime::call);
        if (first.has_effects()) {
            m_inputs = {m_inputs[0].from(1), positions().from(1)};
        }
    }

    /// Gives 0 if there are no values.
    index find(extreme wanted) const
    {
        if (is_narrow()) {
            return find_narrow_extremes(m_work, m_inputs[0], *m_order, {wanted})[0];
        }
        callable enter;
        enter.expression = print_entry(enter, wanted);
        callable choose;
        choose.takes_second = print_wins(choose, wanted, "$1", "$0");
        choose.expression = choose.takes_second + " ? $1 : $0";
        const auto best = fold<placed>(m_work, applied(type_of<placed>(), enter, m_inputs), choose);
        return best ? best->second : 0;
    }

    /// The least and the greatest, from one pass.
    std::pair<index, index> find_both() const
    {
        if (is_narrow()) {
            const auto found = find_narrow_extremes(m_work, m_inputs[0], *m_order,
                                                    {extreme::least, extreme::greatest});
            return {found[0], found[1]};
        }
        using both = std::pair<placed, placed>;
        const std::string open = "(" + type_of<both>().name + "){";
        callable enter;
        enter.expression = open + print_entry(enter, extreme::least);
        enter.expression += ", " + print_entry(enter, extreme::greatest) + "}";
        callable choose;
        const std::string less = print_wins(choose, extreme::least, "$1.first", "$0.first");
        const std::string more = print_wins(choose, extreme::greatest, "$1.second", "$0.second");
        choose.takes_second = less + " | " + more;
        choose.expression =
            open + less + " ? $1.first : $0.first, " + more + " ? $1.second : $0.second}";
        const auto best = fold<both>(m_work, applied(type_of<both>(), enter, m_inputs), choose);
        return best ? std::make_pair(best->first.second, best->second.second)
                    : std::pair<index, index>();
    }

private:
    bool is_narrow() const
    {
        return m_order && sizeof(T) <= 4 && m_inputs[0].size != 0 &&
               m_inputs[0].size <= index(1) << 32;
    }

    std::string print_beats(callable &target, extreme wanted, const term<T> &a,
                            const term<T> &b) const
    {
        const bool least = wanted == extreme::least;
        return print_test(target, m_compare, least ? a : b, least ? b : a);
    }

    /// The text of what the element `$0` at the position `$1` brings to the fold.
    std::string print_entry(callable &target, extreme wanted) const
    {
        const std::string open = "(" + target.add_type<placed>() + "){";
        if (m_first) {
            // Only an element that beats the first can win, whatever the comparator looks at.
            const std::string first = "(*" + target.add(*m_first) + ")";
            return "(" + print_beats(target, wanted, term<T>("$0"), first) + " ? " + open +
                   "$0, $1} : " + open + first + ", 0})";
        }
        if constexpr (std::is_floating_point_v<T>) {
            const std::string low_wins = print_beats(target, wanted, term<T>("0"), term<T>("1"));
            return open + "$0 == $0 || $1 == 0 ? $0 : " + low_wins + " ? INFINITY : -INFINITY, $1}";
        } else {
            return open + "$0, $1}";
        }
    }

    /// The text of whether the entry `later` replaces the entry `earlier`, which wins a tie.
    std::string print_wins(callable &target, extreme wanted, const std::string &later,
                           const std::string &earlier) const
    {
        return "(" + (m_first ? later + ".second != 0 && " : "") +
               print_beats(target, wanted, later + ".first", earlier + ".first") + ")";
    }

    call &m_work;
    const Compare &m_compare;
    std::vector<operand> m_inputs;
    boost::optional<numeric_order> m_order;
    /// The first element, on each device. It is not needed for numbers under a plain `<` or `>`.
    boost::optional<callable::capture> m_first;
};

} // namespace boost::compute::distributed::detail

#ifndef BOOST_COMPUTE_DISTRIBUTED_COMPILED
#include <boost/compute/distributed/detail/primitives/reduce/find.ipp>
#endif

#endif
