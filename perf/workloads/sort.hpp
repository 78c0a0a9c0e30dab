// Distributed under the Boost Software License, Version 1.0.
// See LICENSE_1_0.txt or https://www.boost.org/LICENSE_1_0.txt

#ifndef BOOST_COMPUTE_DISTRIBUTED_PERF_WORKLOADS_SORT_HPP
#define BOOST_COMPUTE_DISTRIBUTED_PERF_WORKLOADS_SORT_HPP

#include "harness/data.hpp"
#include "harness/registry.hpp"
#include "workloads/sampled.hpp"

#include <algorithm>
#include <array>
#include <atomic>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <stdexcept>
#include <type_traits>
#include <vector>

namespace perf {

/// Sorts random keys in place. With `Paired`, a 32-bit value moves with each.
template<class Library, class T, class Order = built_in, bool Paired = false>
class sort_task final : public Library
{
public:
    explicit sort_task(const job &what)
        : Library(what), skewed_(what.skewed), unsorted_(*this, what.size), keys_(*this, what.size),
          unsorted_values_(*this, Paired ? what.size : 1), values_(*this, Paired ? what.size : 1)
    {
        assign(unsorted_, unsorted_.size(), tabulate<T>([this](std::size_t i) { return key(i); }));
        assign(unsorted_values_, unsorted_values_.size(),
               tabulate<std::uint32_t>([](std::size_t i) { return i; }));
    }

    /// `prepare` erases the last result.
    void reset() override {}

    void prepare() override
    {
        this->copy(unsorted_, keys_);
        if constexpr (Paired) {
            this->copy(unsorted_values_, values_);
        }
    }

    void run() override
    {
        if constexpr (Paired) {
            this->sort_by_key(keys_, values_);
        } else {
            this->sort(keys_, Order());
        }
    }

    /// A value is the index that its key had, so the values alone tell the keys.
    void check() override
    {
        const auto same = [](const T &element) { return element; };
        expect_sorted_input(keys_, same);
        if constexpr (Paired) {
            expect_sorted_input(values_, [this](std::uint32_t index) { return key(index); });
        }
    }

    std::size_t input_bytes() const override
    {
        return keys_.size() * (sizeof(T) + (Paired ? sizeof(std::uint32_t) : 0));
    }

    std::size_t moved_bytes() const override { return 2 * input_bytes(); }

private:
    T key(std::size_t index) const
    {
        index = skewed_ && is_common(index) ? 0 : index;
        const std::uint32_t bits = random_bits(index);
        if constexpr (std::is_same_v<T, float>) {
            return static_cast<float>(static_cast<int>(bits)) * 0x1p-31F;
        } else if constexpr (std::is_same_v<T, quad>) {
            return quad(static_cast<int>(bits >> 3U));
        } else if constexpr (sizeof(T) == 8) {
            return T{bits} << 32U | random_bits(index, 2);
        } else {
            return T(bits);
        }
    }

    static std::uint64_t fingerprint(const T &element)
    {
        std::array<std::uint32_t, (sizeof(element) + 3) / 4> words{};
        std::memcpy(words.data(), &element, sizeof(element));
        std::uint32_t mixed = 0;
        for (const std::uint32_t word : words) {
            mixed = random_bits(mixed ^ word, 1);
        }
        return mixed;
    }

    static void expect_order(const T &before, const T &after)
    {
        if (after < before) {
            throw std::runtime_error("wrong result: the keys are out of order");
        }
    }

    /// Sorting on the host would take seconds, so this checks the order, and by a checksum that the
    /// keys are the input's.
    template<class Array, class KeyOf>
    void expect_sorted_input(Array &array, KeyOf key_of) const
    {
        std::atomic<std::uint64_t> surplus{0};
        std::vector<T> block_ends(2 * block_count(array.size()));
        inspect(array, array.size(), [&](std::size_t first, std::size_t last, const auto *sorted) {
            T previous = block_ends[2 * (first / block_size)] = key_of(sorted[0]);
            std::uint64_t difference = 0;
            for (std::size_t i = first; i < last; ++i) {
                const T current = key_of(sorted[i - first]);
                expect_order(previous, current);
                difference += fingerprint(current) - fingerprint(key(i));
                previous = current;
            }
            block_ends[2 * (first / block_size) + 1] = previous;
            surplus += difference;
        });
        for (std::size_t i = 1; i < block_ends.size(); ++i) {
            expect_order(block_ends[i - 1], block_ends[i]);
        }
        if (surplus != 0) {
            throw std::runtime_error("wrong result: the keys are not those of the input");
        }
    }

    bool skewed_;
    array_on<Library, T> unsorted_;
    array_on<Library, T> keys_;
    array_on<Library, std::uint32_t> unsorted_values_;
    array_on<Library, std::uint32_t> values_;
};

struct sort_family
{
    template<class Library>
    static void enter_plain()
    {
        enter<sort_task<Library, std::uint32_t>>("sort");
    }

    template<class Library>
    static void enter_variants()
    {
        enter<sort_task<Library, std::uint8_t>>("sort:byte");
        enter<sort_task<Library, float>>("sort:float");
        enter<sort_task<Library, std::uint64_t>>("sort:wide");
        enter<sort_task<Library, quad, users_order>>("sort:struct");
        enter<sort_task<Library, std::uint32_t, users_order>>("sort:user");
        enter<sort_task<Library, std::uint32_t>, 1>("sort:odd");
        enter_skewed<sort_task<Library, std::uint32_t>>("sort");
    }
};

struct sort_by_key_family
{
    template<class Library>
    static void enter_plain()
    {
        enter<sort_task<Library, std::uint32_t, built_in, true>>("sort_by_key");
    }

    template<class Library>
    static void enter_variants()
    {
        enter<sort_task<Library, std::uint8_t, built_in, true>>("sort_by_key:byte");
        enter<sort_task<Library, std::uint64_t, built_in, true>>("sort_by_key:wide");
        enter_skewed<sort_task<Library, std::uint32_t, built_in, true>>("sort_by_key");
    }
};

} // namespace perf

#endif
