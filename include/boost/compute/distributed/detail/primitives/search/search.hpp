// Distributed under the Boost Software License, Version 1.0.
// See LICENSE_1_0.txt or https://www.boost.org/LICENSE_1_0.txt

#ifndef BOOST_COMPUTE_DISTRIBUTED_DETAIL_PRIMITIVES_SEARCH_SEARCH_HPP
#define BOOST_COMPUTE_DISTRIBUTED_DETAIL_PRIMITIVES_SEARCH_SEARCH_HPP

#include <boost/compute/distributed/detail/codegen/kernel.hpp>
#include <boost/compute/distributed/detail/exchange/all_to_all.hpp>
#include <boost/compute/distributed/detail/range/destination.hpp>

#include <vector>

// Binary search. The keys stay where they are, and each needle goes to the piece that has its
// position. Only keys that are few beside the needles are copied to those.

namespace boost::compute::distributed::detail {

enum class bound
{
    lower,
    upper
};

class searcher
{
public:
    /// `before` takes a key and a needle for the lower bound, and a needle and a key for the upper.
    searcher(call &work, const callable &before, bound side)
        : m_work(work), m_before(before), m_side(side)
    {}

    /// The positions of a few needles in each of the `ranges` in turn. The needles are on no
    /// device, and go to every piece.
    std::vector<index> find_few(const std::vector<operand> &ranges, const operand &needles);

    /// Writes the position of each needle.
    void find_all(operand keys, operand needles, destination &to);

private:
    void check_positions_fit(index keys, const type &position) const;

    /// The keys in a form that is safe to read while `output` is written.
    operand prepared(const operand &keys, const operand &output) const;

    /// Needles, their results, and the keys to search, which are at `base` among all keys.
    struct step
    {
        placed_run keys;
        index base;
        operand needles;
        operand to;
        /// Whether the needles are too few to keep memory busy.
        bool few = false;
    };

    /// Searches a copy of `keys` on each device queue that has needles.
    void search_copies(const operand &keys, const operand &needles, const operand &to);

    void search_by_routing(const operand &keys, const std::vector<placed_run> &runs,
                           const operand &needles, const operand &to);

    /// Brings the needles to the keys, searches, and delivers the results.
    void run(const std::vector<step> &steps);

    /// Builds the kernel for a step. With `launches`, it also starts the step, which is then in
    /// place.
    void start(const step &job, bool launches);

    call &m_work;
    const callable &m_before;
    bound m_side;
};

} // namespace boost::compute::distributed::detail

#ifndef BOOST_COMPUTE_DISTRIBUTED_COMPILED
#include <boost/compute/distributed/detail/primitives/search/search.ipp>
#endif

#endif
