// Distributed under the Boost Software License, Version 1.0.
// See LICENSE_1_0.txt or https://www.boost.org/LICENSE_1_0.txt

#include "libraries/standard.hpp"
#include "workloads/all.hpp"

#include <tbb/combinable.h>
#include <tbb/parallel_for.h>
#include <tbb/parallel_scan.h>

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <execution>
#include <type_traits>
#include <utility>
#include <vector>

namespace perf {
namespace {

struct standard_on_tbb : standard_library<std::execution::par_unseq>
{
    using standard_library::standard_library;

    static constexpr const char *name = "TBB";
    static constexpr role part = role::rival;

protected:
    // The standard library lacks these.

    template<class T>
    void histogram(array<T> &in, array<std::uint32_t> &counts, int low, int high)
    {
        // The bins' width is a power of two, so a shift finds them, as a compiler would with
        // constants.
        const int shift = std::ilogb((high - low) / double(counts.size()));
        tbb::combinable<std::vector<std::uint32_t>> tables(
            [&] { return std::vector<std::uint32_t>(counts.size()); });
        tbb::parallel_for(stretch(0, in.size()), [&, shift](const stretch &own) {
            std::uint32_t *const table = tables.local().data();
            std::for_each(in.begin() + own.begin(), in.begin() + own.end(), [=](T value) {
                if (value >= T(low) && std::common_type_t<T, unsigned>(value) < unsigned(high)) {
                    ++table[(std::int64_t(value) - low) >> shift];
                }
            });
        });
        std::fill(counts.begin(), counts.end(), 0);
        tables.combine_each([&](const std::vector<std::uint32_t> &table) {
            std::transform(table.begin(), table.end(), counts.begin(), counts.begin(),
                           std::plus<>());
        });
    }

    template<class T>
    void scan_by_key(array<int> &keys, array<T> &in, array<T> &out)
    {
        // A sum, and whether a run begins among its terms.
        using state = std::pair<T, bool>;
        const auto scan = [key = keys.begin(), from = in.begin(),
                           to = out.begin()](const stretch &own, state sum, auto pass) {
            for (std::size_t i = own.begin(), end = own.end(); i != end; ++i) {
                const bool begins = i == 0 || key[i] != key[i - 1];
                sum = {T((sum.first & -T(!begins)) + from[i]), sum.second || begins};
                if (pass.is_final_scan()) {
                    to[i] = sum.first;
                }
            }
            return sum;
        };
        tbb::parallel_scan(stretch(0, in.size()), state(), scan, [](state a, state b) {
            return b.second ? b : state(T(a.first + b.first), a.second);
        });
    }

    template<class T>
    void scatter(array<T> &in, array<std::uint32_t> &indices, array<T> &out)
    {
        tbb::parallel_for(stretch(0, in.size()), [&](const stretch &own) {
            const std::uint32_t *at = indices.begin() + own.begin();
            std::for_each(in.begin() + own.begin(), in.begin() + own.end(),
                          [&at, to = out.begin()](T value) { to[*at++] = value; });
        });
    }

private:
    using stretch = tbb::blocked_range<std::size_t>;
};

const entrant<standard_on_tbb, copy_family, saxpy_family, reduce_family, scan_family,
              copy_if_family, exact_family, min_element_family, find_family, histogram_family,
              remove_if_family, stable_partition_family, unique_copy_family, scan_by_key_family,
              adjacent_difference_family, reverse_family, gather_family, scatter_family,
              merge_family, lower_bound_family>
    tbb_entered;

} // namespace
} // namespace perf
