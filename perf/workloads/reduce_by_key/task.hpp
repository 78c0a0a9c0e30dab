// Distributed under the Boost Software License, Version 1.0.
// See LICENSE_1_0.txt or https://www.boost.org/LICENSE_1_0.txt

#ifndef BOOST_COMPUTE_DISTRIBUTED_PERF_WORKLOADS_REDUCE_BY_KEY_TASK_HPP
#define BOOST_COMPUTE_DISTRIBUTED_PERF_WORKLOADS_REDUCE_BY_KEY_TASK_HPP

#include "harness/compacted.hpp"
#include "harness/contender.hpp"
#include "harness/data.hpp"

#include <cstddef>
#include <vector>

namespace perf {

/// The sum of each run of equal keys, with the number of runs returned to the host. Runs have
/// random lengths with a mean of 16, and a run's key is the index of its first element.
template<class Backend>
class reduce_by_key_task : public Backend
{
public:
    using ints = array_on<Backend, int>;

    explicit reduce_by_key_task(const job &what) : reduce_by_key_task(what, what.size) {}

    reduce_by_key_task(const job &what, std::size_t output_size)
        : Backend(what), keys_(*this, what.size), values_(*this, what.size),
          unique_keys_(*this, output_size), sums_(*this, output_size),
          expected_(what.size, [&what](std::size_t first, std::size_t last) {
              return runs_starting_in(first, last, what.size);
          })
    {
        assign(keys_, keys_.size(), sequence<int>(write_keys));
        assign(values_, values_.size(), random_terms<int>());
    }

    void reset() override
    {
        poison(unique_keys_, expected_.size());
        poison(sums_, expected_.size());
        run_count_ = 0;
    }

    void check() override
    {
        expect_equal("the number of runs", run_count_, expected_.size());
        expect_elements("keys", unique_keys_, run_count_,
                        expected_.template elements<int>(&key_run::key));
        expect_elements("sums", sums_, run_count_, expected_.template elements<int>(&key_run::sum));
    }

    std::size_t input_bytes() const override { return 2 * keys_.size() * sizeof(int); }

protected:
    ints &keys() { return keys_; }
    ints &values() { return values_; }
    ints &unique_keys() { return unique_keys_; }
    ints &sums() { return sums_; }
    std::size_t run_count() const { return run_count_; }
    void set_run_count(std::ptrdiff_t count) { run_count_ = static_cast<std::size_t>(count); }

private:
    struct key_run
    {
        int key;
        int sum;
    };

    static bool starts_run(std::size_t index)
    {
        constexpr unsigned mean_length = 16;
        constexpr unsigned stream = 1;
        return index == 0 || random_bits(index, stream) % mean_length == 0;
    }

    static void write_keys(std::size_t first, std::size_t last, int *out)
    {
        std::size_t start = first;
        while (!starts_run(start)) {
            --start;
        }
        for (std::size_t i = first; i < last; ++i) {
            start = starts_run(i) ? i : start;
            out[i - first] = static_cast<int>(start);
        }
    }

    static std::vector<key_run> runs_starting_in(std::size_t first, std::size_t last,
                                                 std::size_t size)
    {
        std::vector<key_run> runs;
        for (std::size_t i = first; i < size; ++i) {
            if (starts_run(i)) {
                if (i >= last) {
                    break;
                }
                runs.push_back({static_cast<int>(i), 0});
            }
            if (!runs.empty()) {
                runs.back().sum += random_term(i);
            }
        }
        return runs;
    }

    ints keys_;
    ints values_;
    ints unique_keys_;
    ints sums_;
    compacted<key_run> expected_;
    std::size_t run_count_ = 0;
};

} // namespace perf

#endif
