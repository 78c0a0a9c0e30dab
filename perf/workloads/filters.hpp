// Distributed under the Boost Software License, Version 1.0.
// See LICENSE_1_0.txt or https://www.boost.org/LICENSE_1_0.txt

#ifndef BOOST_COMPUTE_DISTRIBUTED_PERF_WORKLOADS_FILTERS_HPP
#define BOOST_COMPUTE_DISTRIBUTED_PERF_WORKLOADS_FILTERS_HPP

#include "harness/compacted.hpp"
#include "workloads/sampled.hpp"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <vector>

namespace perf {

/// What the filters share. Each returns a number of elements to the host.
template<class Library, class T>
class filter_task : public writing_task<Library, T>
{
public:
    using writing_task<Library, T>::writing_task;

    void reset() override
    {
        writing_task<Library, T>::reset();
        count_ = poison_value<std::size_t>;
    }

    std::size_t moved_bytes() const override { return this->input_bytes() + count_ * sizeof(T); }

protected:
    static constexpr int threshold = sampled_task<Library, T>::range / 2;

    /// Holds for half of uniform data.
    static is_below<T> test() { return {T(threshold)}; }

    void returned(std::size_t count) { count_ = count; }

    /// `value(i)` for each index that `keeps`.
    template<class Value, class Keeps>
    compacted<int> filtered(Value value, Keeps keeps) const
    {
        return {this->size(), [&](std::size_t first, std::size_t last) {
                    // No branch, which would be mispredicted half of the time.
                    std::vector<int> kept(last - first);
                    std::size_t count = 0;
                    for (std::size_t i = first; i < last; ++i) {
                        kept[count] = value(i);
                        count += keeps(i) ? 1 : 0;
                    }
                    return std::vector<int>(kept.data(), kept.data() + count);
                }};
    }

    /// The input's numbers that pass the test, or those that fail it.
    compacted<int> side(bool passes) const
    {
        return filtered([&](std::size_t i) { return this->number(i); },
                        [&](std::size_t i) { return (this->number(i) < threshold) == passes; });
    }

    static sequence<T> elements(const compacted<int> &numbers)
    {
        return numbers.template elements<T>([](int value) { return T(value); });
    }

    void expect_kept(const compacted<int> &right)
    {
        expect_equal("the number kept", count_, right.size());
        expect_elements("output", this->output(), count_, elements(right));
    }

private:
    std::size_t count_ = 0;
};

template<class Library, class T>
struct copy_if_task final : filter_task<Library, T>
{
    static constexpr const char *family = "copy_if";
    using filter_task<Library, T>::filter_task;

    void run() override
    {
        this->returned(this->copy_if(this->input(), this->output(), this->test()));
    }

    void check() override { this->expect_kept(this->side(true)); }
};

template<class Library, class T>
struct remove_if_task final : filter_task<Library, T>
{
    static constexpr const char *family = "remove_if";
    using filter_task<Library, T>::filter_task;

    void prepare() override { this->copy(this->input(), this->output()); }
    void run() override { this->returned(this->remove_if(this->output(), this->test())); }
    void check() override { this->expect_kept(this->side(false)); }
};

template<class Library, class T>
struct stable_partition_task final : filter_task<Library, T>
{
    static constexpr const char *family = "stable_partition";
    using filter_task<Library, T>::filter_task;

    void prepare() override { this->copy(this->input(), this->output()); }
    void run() override { this->returned(this->stable_partition(this->output(), this->test())); }
    std::size_t moved_bytes() const override { return 2 * this->input_bytes(); }

    void check() override
    {
        const compacted<int> front = this->side(true);
        const compacted<int> back = this->side(false);
        this->expect_kept(front);
        const sequence<T> both = [&](std::size_t first, std::size_t last, T *out) {
            const std::size_t cut = std::clamp(front.size(), first, last);
            if (first != cut) {
                this->elements(front)(first, cut, out);
            }
            if (cut != last) {
                this->elements(back)(cut - front.size(), last - front.size(), out + (cut - first));
            }
        };
        expect_elements("output", this->output(), this->size(), both);
    }
};

/// The input is zeros and ones, so half of uniform data is kept.
template<class Library, class T>
class unique_copy_task final : public filter_task<Library, T>
{
public:
    static constexpr const char *family = "unique_copy";

    explicit unique_copy_task(const job &what) : filter_task<Library, T>(what)
    {
        assign(this->input(), what.size, tabulate<T>([this](std::size_t i) { return bit(i); }));
    }

    void run() override { this->returned(this->unique_copy(this->input(), this->output())); }

    void check() override
    {
        this->expect_kept(
            this->filtered([this](std::size_t i) { return bit(i); },
                           [this](std::size_t i) { return i == 0 || bit(i) != bit(i - 1); }));
    }

private:
    int bit(std::size_t index) const { return this->number(index) % 2; }
};

struct copy_if_family
{
    template<class Library>
    static void enter_plain()
    {
        enter<copy_if_task<Library, int>>("copy_if");
    }

    template<class Library>
    static void enter_variants()
    {
        enter<copy_if_task<Library, std::uint8_t>>("copy_if:byte");
        enter<copy_if_task<Library, float>>("copy_if:float");
        enter<copy_if_task<Library, std::int64_t>>("copy_if:wide");
        enter<copy_if_task<Library, quad>>("copy_if:struct");
        enter<copy_if_task<Library, int>, 1>("copy_if:odd");
        enter_skewed<copy_if_task<Library, int>>("copy_if");
    }
};

using remove_if_family = unsigned_family<remove_if_task>;
using stable_partition_family = unsigned_family<stable_partition_task>;
using unique_copy_family = unsigned_family<unique_copy_task>;

} // namespace perf

#endif
