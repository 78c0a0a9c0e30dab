// Distributed under the Boost Software License, Version 1.0.
// See LICENSE_1_0.txt or https://www.boost.org/LICENSE_1_0.txt

// PageRank on a generated graph, in which a few pages get most of the links. Prints the iterations,
// and the five best pages with their ranks.

#include "arguments.hpp"
#include "job.hpp"

#include <boost/compute/distributed.hpp>

#include <algorithm>
#include <exception>
#include <iostream>
#include <iterator>
#include <stdexcept>
#include <vector>

namespace bc = boost::compute;
namespace dc = boost::compute::distributed;
using bc::lambda::_1;
using bc::lambda::_2;

int main(int argc, char **argv)
try {
    const cl_ulong pages = count_argument(argc, argv, "pages", 1'000'000);
    if (pages > cl_ulong(1) << 32) {
        throw std::length_error("takes at most 2^32 pages");
    }
    const job ranks;
    const dc::command_queue q = ranks.devices();

    // Each end of a link is a fraction of 2^26. The last tenth of the pages has no links of its
    // own.
    BOOST_COMPUTE_CLOSURE(cl_ulong, source_of, (cl_ulong link), (pages),
                          { return link * 27800413 % (1 << 26) * (pages - pages / 10) >> 26; });
    BOOST_COMPUTE_CLOSURE(cl_ulong, target_of, (cl_ulong link), (pages), {
        const ulong fraction = link * 41475559 % (1 << 26);
        const ulong square = fraction * fraction >> 26;
        return (square * square >> 26) * pages >> 26;
    });
    const auto links = dc::views::iota(0, 8 * pages);
    dc::vector<cl_ulong> sources(dc::views::transform(links, source_of), q);
    dc::vector<cl_ulong> targets(dc::views::transform(links, target_of), q);

    // Row i has an entry for each link to page i: its source's share of a rank.
    dc::vector<cl_uint> degrees(pages, 0, q);
    dc::reduce_by_index(dc::views::constant(1u, links.size()), sources, degrees, q);
    dc::sort_by_key(targets, sources, q);
    dc::vector<cl_ulong> offsets(q);
    dc::lower_bound(targets, dc::views::iota(0, pages + 1), dc::into(offsets), q);
    const dc::csr_matrix<float> shares(
        pages, pages, offsets, sources,
        dc::views::transform(dc::views::permute(degrees, sources), 1.0f / _1), q);

    // What damping and the pages without links take away goes to all pages alike.
    const float damping = 0.85f;
    const float even = 1 / float(pages);
    dc::vector<float> rank(pages, even, q, shares.weights());
    dc::vector<float> next(rank);
    int iterations = 0;
    for (float change = 1; change > 1e-5f && iterations < 200; ++iterations) {
        dc::multiply(shares, rank, next, q);
        const float spread = (1 - damping * dc::exact_sum(next, q)) * even;
        dc::transform(next, next, damping * _1 + spread, q);
        dc::transform(rank, next, rank, bc::lambda::fabs(_1 - _2), q);
        change = dc::exact_sum(rank, q);
        rank.swap(next);
    }

    std::vector<float> best;
    std::vector<cl_ulong> best_pages;
    dc::top_k_by_key(rank, dc::views::iota(0, pages), std::min<cl_ulong>(5, pages),
                     std::back_inserter(best), std::back_inserter(best_pages), q);
    std::cout << "iterations\t" << iterations << '\n';
    for (std::size_t i = 0; i < best.size(); ++i) {
        std::cout << best_pages[i] << '\t' << best[i] << '\n';
    }
} catch (const std::exception &error) {
    std::cerr << "pagerank: " << error.what() << '\n';
    return 1;
}
