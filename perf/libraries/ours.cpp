// Distributed under the Boost Software License, Version 1.0.
// See LICENSE_1_0.txt or https://www.boost.org/LICENSE_1_0.txt

#include "backends/opencl.hpp"
#include "workloads/all.hpp"

#include <boost/compute/distributed.hpp>

#include <cstddef>
#include <map>
#include <string>
#include <type_traits>
#include <vector>

BOOST_COMPUTE_ADAPT_STRUCT(perf::quad, quad, (a, b, c, d))

namespace perf {
namespace {

namespace dc = boost::compute::distributed;
using bc::lambda::_1;
using bc::lambda::_2;

// The workloads' functions, as a user of Boost.Compute writes them.

template<class T>
auto on_device(built_in /*sum*/)
{
    return bc::plus<T>();
}

template<class T>
auto on_device(users_sum /*sum*/)
{
    if constexpr (std::is_same_v<T, quad>) {
        static BOOST_COMPUTE_FUNCTION(quad, add, (quad x, quad y), {
            x.a += y.a;
            x.b += y.b;
            x.c += y.c;
            x.d += y.d;
            return x;
        });
        return add;
    } else {
        static BOOST_COMPUTE_FUNCTION(T, add, (T x, T y), { return x + y; });
        return add;
    }
}

template<class T>
auto on_device(users_order /*order*/)
{
    if constexpr (std::is_same_v<T, quad>) {
        static BOOST_COMPUTE_FUNCTION(bool, before, (quad x, quad y), { return x.a < y.a; });
        return before;
    } else {
        static BOOST_COMPUTE_FUNCTION(bool, before, (T x, T y), { return x < y; });
        return before;
    }
}

/// This library on one device, which `job::parts` queues share.
class ours : public contender
{
public:
    static constexpr const char *name = "ours";
    static constexpr role part = role::ours;
    static bool runs_on(device_kind /*kind*/) { return true; }

    template<class T>
    class array : public opencl_array<T>
    {
    public:
        /// Filled by a kernel, so that on a CPU its pages are first touched by many threads.
        array(ours &library, std::size_t size)
            : opencl_array<T>(library.session_, library.offset_),
              vector_(library.offset_ + size, T(), library.queue_)
        {}

        std::size_t size() const { return vector_.size() - this->offset(); }
        dc::vector<T> &vector() { return vector_; }
        auto begin() { return vector_.begin() + this->offset(); }
        auto end() { return vector_.end(); }

    private:
        std::vector<buffer_part> parts() const override
        {
            std::vector<buffer_part> all(vector_.parts());
            for (std::size_t i = 0; i < all.size(); ++i) {
                all[i] = {vector_.get_buffer(i), vector_.part_start(i), vector_.part_size(i)};
            }
            return all;
        }

        dc::vector<T> vector_;
    };

    explicit ours(const job &what)
        : session_(opencl_session::of(what.where)), offset_(what.offset), queue_(queue_for(what))
    {
        dc::detail::retune(queue_, "");
    }

    /// No variant inherits another's scratch memory.
    void tune(const std::string &tuning) override
    {
        queue_.trim();
        dc::detail::retune(queue_, tuning);
    }

protected:
    template<class T>
    void copy(array<T> &from, array<T> &to)
    {
        dc::copy(from.begin(), from.end(), to.begin(), queue_);
    }

    template<class T>
    void transform(array<T> &x, array<T> &y, array<T> &z, scale_and_add<T> function)
    {
        const auto alpha = function.alpha;
        if constexpr (std::is_same_v<T, quad>) {
            BOOST_COMPUTE_CLOSURE(quad, scale, (quad x, quad y), (alpha), {
                y.a += alpha * x.a;
                y.b += alpha * x.b;
                y.c += alpha * x.c;
                y.d += alpha * x.d;
                return y;
            });
            dc::transform(x.begin(), x.end(), y.begin(), z.begin(), scale, queue_);
        } else {
            dc::transform(x.begin(), x.end(), y.begin(), z.begin(), alpha * _1 + _2, queue_);
        }
    }

    template<class T, class Sum>
    T reduce(array<T> &in, Sum sum)
    {
        return dc::reduce(in.begin(), in.end(), T(), on_device<T>(sum), queue_);
    }

    template<class T, class Sum>
    void scan(array<T> &in, array<T> &out, Sum sum)
    {
        dc::inclusive_scan(in.begin(), in.end(), out.begin(), on_device<T>(sum), queue_);
    }

    template<class T>
    std::size_t copy_if(array<T> &in, array<T> &out, is_below<T> test)
    {
        const T limit = test.limit;
        if constexpr (std::is_same_v<T, quad>) {
            BOOST_COMPUTE_CLOSURE(bool, below, (quad x), (limit), { return x.a < limit.a; });
            return dc::copy_if(in.begin(), in.end(), out.begin(), below, queue_) - out.begin();
        } else {
            return dc::copy_if(in.begin(), in.end(), out.begin(), _1 < limit, queue_) - out.begin();
        }
    }

    template<class T, class Sum>
    std::size_t reduce_by_key(array<int> &keys, array<T> &values, array<int> &unique_keys,
                              array<T> &sums, Sum sum)
    {
        const auto ends =
            dc::reduce_by_key(keys.begin(), keys.end(), values.begin(), unique_keys.begin(),
                              sums.begin(), on_device<T>(sum), bc::equal_to<int>(), queue_);
        return ends.first - unique_keys.begin();
    }

    std::size_t reduce_by_key_into(array<int> &keys, array<int> &values, array<int> &unique_keys,
                                   array<int> &sums)
    {
        dc::reduce_by_key(keys.vector(), values.vector(), dc::into(unique_keys.vector()),
                          dc::into(sums.vector()), queue_);
        return unique_keys.size();
    }

    template<class T, class Order>
    void sort(array<T> &keys, Order order)
    {
        if constexpr (std::is_same_v<Order, built_in>) {
            dc::sort(keys.begin(), keys.end(), queue_);
        } else {
            dc::sort(keys.begin(), keys.end(), on_device<T>(order), queue_);
        }
    }

    template<class T, class Value>
    void sort_by_key(array<T> &keys, array<Value> &values)
    {
        dc::sort_by_key(keys.begin(), keys.end(), values.begin(), queue_);
    }

    template<class T>
    std::size_t min_element(array<T> &in)
    {
        return dc::min_element(in.begin(), in.end(), queue_) - in.begin();
    }

    template<class T>
    std::size_t find(array<T> &in, T value)
    {
        return dc::find(in.begin(), in.end(), value, queue_) - in.begin();
    }

    template<class T>
    void histogram(array<T> &in, array<std::uint32_t> &counts, int low, int high)
    {
        dc::histogram(in.begin(), in.end(), counts.vector(), low, high, queue_);
    }

    template<class T>
    std::size_t remove_if(array<T> &data, is_below<T> test)
    {
        return dc::remove_if(data.begin(), data.end(), _1 < test.limit, queue_) - data.begin();
    }

    template<class T>
    std::size_t stable_partition(array<T> &data, is_below<T> test)
    {
        return dc::stable_partition(data.begin(), data.end(), _1 < test.limit, queue_) -
               data.begin();
    }

    template<class T>
    std::size_t unique_copy(array<T> &in, array<T> &out)
    {
        return dc::unique_copy(in.begin(), in.end(), out.begin(), queue_) - out.begin();
    }

    template<class T>
    void scan_by_key(array<int> &keys, array<T> &in, array<T> &out)
    {
        dc::inclusive_scan_by_key(keys.begin(), keys.end(), in.begin(), out.begin(), queue_);
    }

    template<class T>
    void adjacent_difference(array<T> &in, array<T> &out)
    {
        dc::adjacent_difference(in.begin(), in.end(), out.begin(), queue_);
    }

    template<class T>
    void reverse(array<T> &data)
    {
        dc::reverse(data.begin(), data.end(), queue_);
    }

    template<class T>
    void gather(array<std::uint32_t> &indices, array<T> &in, array<T> &out)
    {
        dc::gather(indices.begin(), indices.end(), in.begin(), out.begin(), queue_);
    }

    template<class T>
    void scatter(array<T> &in, array<std::uint32_t> &indices, array<T> &out)
    {
        dc::scatter(in.begin(), in.end(), indices.begin(), out.begin(), queue_);
    }

    template<class T>
    void merge(array<T> &left, array<T> &right, array<T> &out)
    {
        dc::merge(left.begin(), left.end(), right.begin(), right.end(), out.begin(), queue_);
    }

    template<class T>
    void lower_bound(array<T> &sorted, array<T> &wanted, array<std::uint32_t> &places)
    {
        dc::lower_bound(sorted.begin(), sorted.end(), wanted.begin(), wanted.end(), places.begin(),
                        queue_);
    }

    template<class T>
    T exact_sum(array<T> &in)
    {
        return dc::exact_sum(in.begin(), in.end(), queue_);
    }

    template<class T>
    T dot(array<T> &x, array<T> &y)
    {
        return dc::exact_dot(x.begin(), x.end(), y.begin(), queue_);
    }

private:
    /// One for each device, which keeps its programs from one size to the next.
    static dc::command_queue queue_for(const job &what)
    {
        static auto &all = *new std::map<std::size_t, dc::command_queue>();
        if (all.count(what.where.index) == 0) {
            const bc::context &context = opencl_session::of(what.where).context;
            std::vector<bc::command_queue> queues(what.parts);
            for (bc::command_queue &each : queues) {
                each = bc::command_queue(context, context.get_device());
            }
            all.emplace(what.where.index, queues);
        }
        return all.at(what.where.index);
    }

    opencl_session &session_;
    std::size_t offset_;
    dc::command_queue queue_;
};

const entrant<ours, copy_family, saxpy_family, reduce_family, scan_family, copy_if_family,
              reduce_by_key_family, sort_family, sort_by_key_family, exact_family,
              min_element_family, find_family, histogram_family, remove_if_family,
              stable_partition_family, unique_copy_family, scan_by_key_family,
              adjacent_difference_family, reverse_family, gather_family, scatter_family,
              merge_family, lower_bound_family>
    entered;

} // namespace
} // namespace perf
