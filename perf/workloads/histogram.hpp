// Distributed under the Boost Software License, Version 1.0.
// See LICENSE_1_0.txt or https://www.boost.org/LICENSE_1_0.txt

#ifndef BOOST_COMPUTE_DISTRIBUTED_PERF_WORKLOADS_HISTOGRAM_HPP
#define BOOST_COMPUTE_DISTRIBUTED_PERF_WORKLOADS_HISTOGRAM_HPP

#include "workloads/sampled.hpp"

#include <cstddef>
#include <cstdint>
#include <mutex>
#include <vector>

namespace perf {

/// Counts the elements in `Bins` equal bins, of which it leaves out those before `First`. The
/// counts stay on the device.
template<class Library, class T, int Bins = 256, int First = 0>
class histogram_task final : public sampled_task<Library, T>
{
public:
    explicit histogram_task(const job &what)
        : sampled_task<Library, T>(what), counts_(*this, Bins - First)
    {}

    void reset() override { poison(counts_, Bins - First); }
    void run() override
    {
        this->histogram(this->input(), counts_, this->range / Bins * First, this->range);
    }
    std::size_t moved_bytes() const override { return this->input_bytes(); }

    void check() override
    {
        std::vector<std::uint32_t> right(Bins);
        std::mutex adding;
        for_each_block(this->size(), [&](std::size_t first, std::size_t last) {
            std::vector<std::uint32_t> own(Bins);
            for (std::size_t i = first; i < last; ++i) {
                ++own[this->number(i) / (this->range / Bins)];
            }
            const std::lock_guard<std::mutex> alone(adding);
            for (std::size_t bin = 0; bin < own.size(); ++bin) {
                right[bin] += own[bin];
            }
        });
        expect_elements(
            "counts", counts_, Bins - First,
            tabulate<std::uint32_t>([&](std::size_t bin) { return right[First + bin]; }));
    }

private:
    array_on<Library, std::uint32_t> counts_;
};

struct histogram_family
{
    template<class Library>
    static void enter_plain()
    {
        enter<histogram_task<Library, std::uint32_t>>("histogram");
    }

    template<class Library>
    static void enter_variants()
    {
        enter<histogram_task<Library, std::uint8_t>>("histogram:byte");
        enter<histogram_task<Library, float>>("histogram:float");
        enter<histogram_task<Library, float, 256, 1>>("histogram:offset");
        enter<histogram_task<Library, std::uint64_t>>("histogram:wide");
        enter<histogram_task<Library, std::uint32_t, 65536>>("histogram:bins_65536");
        enter_skewed<histogram_task<Library, std::uint32_t>>("histogram");
    }
};

} // namespace perf

#endif
