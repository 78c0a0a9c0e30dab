// Distributed under the Boost Software License, Version 1.0.
// See LICENSE_1_0.txt or https://www.boost.org/LICENSE_1_0.txt

#ifndef BOOST_COMPUTE_DISTRIBUTED_PERF_WORKLOADS_SORTED_RANGES_HPP
#define BOOST_COMPUTE_DISTRIBUTED_PERF_WORKLOADS_SORTED_RANGES_HPP

#include "workloads/sampled.hpp"

#include <algorithm>
#include <cstddef>
#include <cstdint>

namespace perf {

/// Element `index` of `size` that rise evenly from 0 to just below `range`.
constexpr std::uint64_t rising(std::uint64_t index, std::uint64_t size, std::uint64_t range)
{
    return index * range / size;
}

/// Merges two halves. They were dealt from the result, of which each pair of elements gave one to
/// each half at random. In skewed data, runs of 4,096 take the place of elements.
template<class Library, class T>
class merge_task final : public Library
{
public:
    static constexpr const char *family = "merge";

    explicit merge_task(const job &what)
        : Library(what), half_(std::max<std::size_t>(what.size / 2, 1)), left_(*this, half_),
          right_(*this, half_), output_(*this, 2 * half_)
    {
        const std::size_t run = std::min<std::size_t>(what.skewed ? 4096 : 1, half_);
        for (const std::size_t side : {0, 1}) {
            assign(side == 0 ? left_ : right_, half_, tabulate<T>([&](std::size_t i) {
                       return merged(i + (i / run + (random_bits(i / run) + side) % 2) * run);
                   }));
        }
    }

    void reset() override { poison(output_, output_.size()); }
    void run() override { this->merge(left_, right_, output_); }

    void check() override
    {
        expect_elements("output", output_, output_.size(),
                        tabulate<T>([this](std::size_t i) { return merged(i); }));
    }

    std::size_t input_bytes() const override { return output_.size() * sizeof(T); }
    std::size_t moved_bytes() const override { return 2 * input_bytes(); }

private:
    std::uint64_t merged(std::size_t index) const
    {
        return rising(index, 2 * half_, sizeof(T) == 1 ? 1U << 8U : 1U << 31U);
    }

    std::size_t half_;
    array_on<Library, T> left_;
    array_on<Library, T> right_;
    array_on<Library, T> output_;
};

/// Finds the places of random values, one for every 16 sorted elements.
template<class Library, class T>
class lower_bound_task final : public sampled_task<Library, T>
{
public:
    static constexpr const char *family = "lower_bound";

    explicit lower_bound_task(const job &what)
        : sampled_task<Library, T>(for_values(what)), sorted_(*this, what.size),
          places_(*this, this->size())
    {
        assign(sorted_, what.size,
               tabulate<T>([&](std::size_t i) { return rising(i, what.size, this->range); }));
    }

    void reset() override { poison(places_, places_.size()); }
    void run() override { this->lower_bound(sorted_, this->input(), places_); }

    void check() override
    {
        expect_elements("output", places_, places_.size(),
                        tabulate<std::uint32_t>([this, size = sorted_.size()](std::size_t i) {
                            return (this->number(i) * size + this->range - 1) / this->range;
                        }));
    }

    std::size_t input_bytes() const override { return (sorted_.size() + this->size()) * sizeof(T); }

    std::size_t moved_bytes() const override
    {
        return this->size() * (2 * sizeof(T) + sizeof(std::uint32_t));
    }

private:
    static job for_values(job what)
    {
        what.size = std::max<std::size_t>(what.size / 16, 1);
        return what;
    }

    array_on<Library, T> sorted_;
    array_on<Library, std::uint32_t> places_;
};

using merge_family = unsigned_family<merge_task>;
using lower_bound_family = unsigned_family<lower_bound_task>;

} // namespace perf

#endif
