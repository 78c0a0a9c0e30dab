// Distributed under the Boost Software License, Version 1.0.
// See LICENSE_1_0.txt or https://www.boost.org/LICENSE_1_0.txt

#include "backends/opencl.hpp"
#include "workloads/all.hpp"

#include <boost/compute/algorithm/copy.hpp>
#include <boost/compute/algorithm/copy_if.hpp>
#include <boost/compute/algorithm/inclusive_scan.hpp>
#include <boost/compute/algorithm/reduce.hpp>
#include <boost/compute/algorithm/reduce_by_key.hpp>
#include <boost/compute/algorithm/sort.hpp>
#include <boost/compute/algorithm/sort_by_key.hpp>
#include <boost/compute/algorithm/transform.hpp>
#include <boost/compute/lambda.hpp>

#include <cstddef>
#include <vector>

namespace perf {
namespace {

class boost_compute : public contender
{
public:
    static constexpr const char *name = "Boost.Compute";
    static constexpr role part = role::bystander;
    static bool runs_on(device_kind /*kind*/) { return true; }

    template<class T>
    class array : public opencl_array<T>
    {
    public:
        array(boost_compute &library, std::size_t size)
            : opencl_array<T>(library.session_, 0),
              buffer_(library.session_.context, size * sizeof(T)), size_(size)
        {}

        std::size_t size() const { return size_; }
        bc::buffer_iterator<T> begin() { return {buffer_, 0}; }
        bc::buffer_iterator<T> end() { return {buffer_, size_}; }

    private:
        std::vector<buffer_part> parts() const override { return {{buffer_, 0, size_}}; }

        bc::buffer buffer_;
        std::size_t size_;
    };

    explicit boost_compute(const job &what)
        : session_(opencl_session::of(what.where)), queue_(session_.queue)
    {}

protected:
    template<class T>
    void copy(array<T> &from, array<T> &to)
    {
        bc::copy(from.begin(), from.end(), to.begin(), queue_);
        queue_.finish();
    }

    void transform(array<float> &x, array<float> &y, array<float> &z, scale_and_add<float> function)
    {
        bc::transform(x.begin(), x.end(), y.begin(), z.begin(),
                      function.alpha * bc::lambda::_1 + bc::lambda::_2, queue_);
        queue_.finish();
    }

    int reduce(array<int> &in, built_in /*sum*/)
    {
        int sum = 0;
        bc::reduce(in.begin(), in.end(), &sum, queue_);
        return sum;
    }

    void scan(array<int> &in, array<int> &out, built_in /*sum*/)
    {
        bc::inclusive_scan(in.begin(), in.end(), out.begin(), queue_);
        queue_.finish();
    }

    std::size_t copy_if(array<int> &in, array<int> &out, is_below<int> test)
    {
        const auto end =
            bc::copy_if(in.begin(), in.end(), out.begin(), bc::lambda::_1 < test.limit, queue_);
        queue_.finish();
        return end.get_index();
    }

    std::size_t reduce_by_key(array<int> &keys, array<int> &values, array<int> &unique_keys,
                              array<int> &sums, built_in /*sum*/)
    {
        const auto ends = bc::reduce_by_key(keys.begin(), keys.end(), values.begin(),
                                            unique_keys.begin(), sums.begin(), queue_);
        queue_.finish();
        return ends.first.get_index();
    }

    template<class T>
    void sort(array<T> &keys, built_in /*order*/)
    {
        bc::sort(keys.begin(), keys.end(), queue_);
        queue_.finish();
    }

    template<class T>
    void sort_by_key(array<T> &keys, array<T> &values)
    {
        bc::sort_by_key(keys.begin(), keys.end(), values.begin(), queue_);
        queue_.finish();
    }

private:
    opencl_session &session_;
    bc::command_queue &queue_;
};

const entrant<boost_compute, copy_family, saxpy_family, reduce_family, scan_family, copy_if_family,
              reduce_by_key_family, sort_family, sort_by_key_family>
    boost_compute_entered;

} // namespace
} // namespace perf
