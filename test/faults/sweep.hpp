// Distributed under the Boost Software License, Version 1.0.
// See LICENSE_1_0.txt or https://www.boost.org/LICENSE_1_0.txt

#ifndef BOOST_COMPUTE_DISTRIBUTED_TEST_FAULTS_SWEEP_HPP
#define BOOST_COMPUTE_DISTRIBUTED_TEST_FAULTS_SWEEP_HPP

#include "support/data.hpp"

#include <functional>
#include <map>
#include <memory>
#include <string>
#include <type_traits>
#include <vector>

namespace faults {

/// The elements of everything that a call might change, by name.
using snapshot = std::map<std::string, std::vector<int>>;

/// What the calls under test work on. It is made anew for each fault.
struct operands
{
    explicit operands(const rig &q);
    operands(const operands &) = delete;
    operands &operator=(const operands &) = delete;
    virtual ~operands() = default;

    virtual snapshot look(const rig &q) const;

    std::vector<int> host;
    dc::vector<int> values;
    /// A permutation of the positions, laid out unlike the other vectors.
    dc::vector<int> skewed;
    /// Ascending, in runs.
    dc::vector<int> keys;
    /// Whatever the call returns.
    std::vector<int> results;
};

/// When a failed call has to leave even what it would have changed. All else has to stay anyway.
enum class keeps
{
    inputs_only,
    if_memory_or_build_fails,
    always
};

struct scenario
{
    const char *name;
    keeps promise;
    std::function<std::unique_ptr<operands>(const rig &)> make;
    std::function<void(operands &, const rig &)> act;
    std::string tuning;
    /// Containers have the same code in both kernel families, so CI takes them with one.
    bool has_container;
    rig (*make_rig)(dc::kernel_kind, const std::string &) = new_rig;
};

/// Fails each OpenCL call of a scenario in turn, with either kernel family.
void sweep(const scenario &plan);

template<class State = operands, class Act>
void sweep(const char *name, keeps promise, Act act, const std::string &tuning = "")
{
    sweep({name, promise, [](const rig &q) { return std::make_unique<State>(q); },
           [act](operands &state, const rig &q) { act(static_cast<State &>(state), q); }, tuning,
           !std::is_same_v<State, operands>});
}

boost::test_tools::assertion_result with_layer(boost::unit_test::test_unit_id);

} // namespace faults

#endif
