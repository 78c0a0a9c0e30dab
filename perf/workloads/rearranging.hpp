// Distributed under the Boost Software License, Version 1.0.
// See LICENSE_1_0.txt or https://www.boost.org/LICENSE_1_0.txt

#ifndef BOOST_COMPUTE_DISTRIBUTED_PERF_WORKLOADS_REARRANGING_HPP
#define BOOST_COMPUTE_DISTRIBUTED_PERF_WORKLOADS_REARRANGING_HPP

#include "workloads/sampled.hpp"

#include <cstddef>
#include <cstdint>

namespace perf {

template<class Library, class T>
struct adjacent_difference_task final : writing_task<Library, T>
{
    static constexpr const char *family = "adjacent_difference";
    using writing_task<Library, T>::writing_task;

    void run() override { this->adjacent_difference(this->input(), this->output()); }

    void check() override
    {
        this->expect_output(
            [this](std::size_t i) { return this->number(i) - (i != 0 ? this->number(i - 1) : 0); });
    }
};

/// Each run reverses the result of the one before in place. A copy between them would leave each
/// library's data in another cache.
template<class Library, class T>
struct reverse_task final : writing_task<Library, T>
{
    static constexpr const char *family = "reverse";
    using writing_task<Library, T>::writing_task;

    void reset() override
    {
        this->copy(this->input(), this->output());
        is_reversed = false;
    }

    void prepare() override { is_reversed = !is_reversed; }
    void run() override { this->reverse(this->output()); }

    void check() override
    {
        if (!is_reversed) {
            prepare();
            run();
        }
        this->expect_output([this](std::size_t i) { return this->number(this->size() - 1 - i); });
    }

    bool is_reversed = false;
};

/// What `gather` and `scatter` share: 32-bit indices, which are a random permutation. In skewed
/// data, nine in ten of them are zero instead.
template<class Library, class T>
class indexed_task : public writing_task<Library, T>
{
public:
    explicit indexed_task(const job &what)
        : writing_task<Library, T>(what), indices_(*this, what.size)
    {
        assign(indices_, what.size,
               tabulate<std::uint32_t>([this](std::size_t i) { return index_at(i); }));
    }

    std::size_t input_bytes() const override
    {
        return this->size() * (sizeof(T) + sizeof(std::uint32_t));
    }

    std::size_t moved_bytes() const override { return input_bytes() + this->size() * sizeof(T); }

protected:
    array_on<Library, std::uint32_t> &indices() { return indices_; }

    bool is_named(std::size_t index) const
    {
        return index == 0 || !this->is_skewed() || !is_common(index);
    }

    /// Each step is a bijection, since the size is a power of two.
    std::size_t index_at(std::size_t position) const
    {
        const std::size_t mask = this->size() - 1;
        std::size_t index = position * 0x9e3779b1U & mask;
        index = (index ^ index >> 7U ^ index >> 17U) * 0x85ebca6bU & mask;
        return is_named(index) ? index : 0;
    }

private:
    array_on<Library, std::uint32_t> indices_;
};

template<class Library, class T>
struct gather_task final : indexed_task<Library, T>
{
    static constexpr const char *family = "gather";
    using indexed_task<Library, T>::indexed_task;

    void run() override { this->gather(this->indices(), this->input(), this->output()); }

    void check() override
    {
        this->expect_output([this](std::size_t i) { return this->number(this->index_at(i)); });
    }
};

/// Elements with the same index are equal, so it does not matter which one stays.
template<class Library, class T>
struct scatter_task final : indexed_task<Library, T>
{
    static constexpr const char *family = "scatter";

    explicit scatter_task(const job &what) : indexed_task<Library, T>(what)
    {
        assign(this->input(), what.size,
               tabulate<T>([this](std::size_t i) { return this->number(this->index_at(i)); }));
    }

    void run() override { this->scatter(this->input(), this->indices(), this->output()); }

    void check() override
    {
        this->expect_output([this](std::size_t i) {
            return this->is_named(i) ? T(this->number(i)) : poison_value<T>;
        });
    }
};

using adjacent_difference_family = unsigned_family<adjacent_difference_task>;
using reverse_family = unsigned_family<reverse_task>;
using gather_family = unsigned_family<gather_task>;
using scatter_family = unsigned_family<scatter_task>;

} // namespace perf

#endif
