// Distributed under the Boost Software License, Version 1.0.
// See LICENSE_1_0.txt or https://www.boost.org/LICENSE_1_0.txt

#include "backends/host.hpp"
#include "harness/registry.hpp"
#include "workloads/reduce/task.hpp"

#include <execution>
#include <numeric>

namespace perf {
namespace {

template<class T>
class tbb_reduce final : public reduce_task<host_backend, T>
{
public:
    using reduce_task<host_backend, T>::reduce_task;

    void run() override
    {
        this->set_sum(
            std::reduce(std::execution::par_unseq, this->input().begin(), this->input().end()));
    }
};

const register_peer<tbb_reduce<int>> reduce_int("reduce", "TBB");
const register_peer<tbb_reduce<float>> reduce_float("reduce_float", "TBB");

} // namespace
} // namespace perf
