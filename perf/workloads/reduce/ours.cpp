// Distributed under the Boost Software License, Version 1.0.
// See LICENSE_1_0.txt or https://www.boost.org/LICENSE_1_0.txt

#include "backends/library.hpp"
#include "harness/registry.hpp"
#include "workloads/reduce/task.hpp"

#include <boost/compute/functional/operator.hpp>

namespace perf {
namespace {

template<class T>
class our_reduce final : public reduce_task<library_backend, T>
{
public:
    using reduce_task<library_backend, T>::reduce_task;

    void run() override
    {
        this->set_sum(dc::reduce(this->input().vector(), T(), bc::plus<T>(), this->queue()));
    }
};

const register_ours<our_reduce<int>> reduce_int("reduce");
const register_ours<our_reduce<float>> reduce_float("reduce_float");

} // namespace
} // namespace perf
