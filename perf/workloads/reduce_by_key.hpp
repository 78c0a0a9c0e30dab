// Distributed under the Boost Software License, Version 1.0.
// See LICENSE_1_0.txt or https://www.boost.org/LICENSE_1_0.txt

#ifndef BOOST_COMPUTE_DISTRIBUTED_PERF_WORKLOADS_REDUCE_BY_KEY_HPP
#define BOOST_COMPUTE_DISTRIBUTED_PERF_WORKLOADS_REDUCE_BY_KEY_HPP

#include "harness/compacted.hpp"
#include "harness/data.hpp"
#include "harness/registry.hpp"
#include "workloads/key_runs.hpp"

#include <cstddef>
#include <cstdint>
#include <vector>

namespace perf {

/// The sum of each run of equal keys, with the number of runs returned to the host.
///
/// With `Into`, the library sizes the outputs, and each run gets them as the last one left them.
template<class Library, class T, class Sum = built_in, bool Into = false>
class reduce_by_key_task final : public Library
{
public:
    explicit reduce_by_key_task(const job &what)
        : Library(what), size_(what.size), runs_{what.run_length}, keys_(*this, what.size),
          values_(*this, what.size), unique_keys_(*this, Into ? 0 : what.size),
          sums_(*this, Into ? 0 : what.size),
          expected_(what.size, [this](std::size_t first, std::size_t last) {
              return runs_starting_in(first, last);
          })
    {
        assign(keys_, keys_.size(), runs_.keys());
        assign(values_, values_.size(), random_terms<T>());
    }

    void reset() override
    {
        poison(unique_keys_, expected_.size());
        poison(sums_, expected_.size());
        run_count_ = 0;
    }

    void run() override
    {
        if constexpr (Into) {
            run_count_ = this->reduce_by_key_into(keys_, values_, unique_keys_, sums_);
        } else {
            run_count_ = this->reduce_by_key(keys_, values_, unique_keys_, sums_, Sum());
        }
    }

    void check() override
    {
        expect_equal("the number of runs", run_count_, expected_.size());
        expect_elements("keys", unique_keys_, run_count_,
                        expected_.template elements<int>(&key_run::key));
        expect_elements(
            "sums", sums_, run_count_,
            expected_.template elements<T>([](const key_run &each) { return T(each.sum); }));
    }

    std::size_t input_bytes() const override { return keys_.size() * record_size; }
    std::size_t moved_bytes() const override { return input_bytes() + run_count_ * record_size; }

    std::size_t allocated_output_bytes() const override
    {
        return Into ? run_count_ * record_size : 0;
    }

private:
    static constexpr std::size_t record_size = sizeof(int) + sizeof(T);

    struct key_run
    {
        int key;
        int sum;
    };

    std::vector<key_run> runs_starting_in(std::size_t first, std::size_t last) const
    {
        std::vector<key_run> runs;
        for (std::size_t i = first; i < size_; ++i) {
            if (i >= last && (runs.empty() || runs_.starts_at(i))) {
                break;
            }
            if (runs_.starts_at(i)) {
                runs.push_back({static_cast<int>(i), 0});
            }
            if (!runs.empty()) {
                runs.back().sum += random_term(i);
            }
        }
        return runs;
    }

    std::size_t size_;
    key_runs runs_;
    array_on<Library, int> keys_;
    array_on<Library, T> values_;
    array_on<Library, int> unique_keys_;
    array_on<Library, T> sums_;
    compacted<key_run> expected_;
    std::size_t run_count_ = 0;
};

struct reduce_by_key_family
{
    template<class Library>
    static void enter_plain()
    {
        enter<reduce_by_key_task<Library, int>>("reduce_by_key");
    }

    template<class Library>
    static void enter_variants()
    {
        enter<reduce_by_key_task<Library, std::uint8_t>>("reduce_by_key:byte");
        enter<reduce_by_key_task<Library, float>>("reduce_by_key:float");
        enter<reduce_by_key_task<Library, std::int64_t>>("reduce_by_key:wide");
        enter<reduce_by_key_task<Library, quad, users_sum>>("reduce_by_key:struct");
        enter<reduce_by_key_task<Library, int, users_sum>>("reduce_by_key:user");
        enter<reduce_by_key_task<Library, int>, 1>("reduce_by_key:odd");
        enter<reduce_by_key_task<Library, int>, 0, 1>("reduce_by_key:runs_1");
        enter<reduce_by_key_task<Library, int>, 0, 4096>("reduce_by_key:runs_4096");
        enter<reduce_by_key_task<Library, int>, 0, 0>("reduce_by_key:one_run");
        // A peer cannot size its outputs, so it does its usual work.
        enter<reduce_by_key_task<Library, int, built_in, Library::part == role::ours>>(
            "reduce_by_key:into");
    }
};

} // namespace perf

#endif
