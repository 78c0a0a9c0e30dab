// Distributed under the Boost Software License, Version 1.0.
// See LICENSE_1_0.txt or https://www.boost.org/LICENSE_1_0.txt

#ifndef BOOST_COMPUTE_DISTRIBUTED_DETAIL_PRIMITIVES_SCAN_SCAN_JOB_HPP
#define BOOST_COMPUTE_DISTRIBUTED_DETAIL_PRIMITIVES_SCAN_SCAN_JOB_HPP

#include <boost/compute/distributed/detail/codegen/function.hpp>
#include <boost/compute/distributed/detail/codegen/kernel.hpp>
#include <boost/compute/distributed/detail/range/alignment.hpp>

#include <boost/optional.hpp>

#include <utility>

namespace boost::compute::distributed::detail {

/// What to compute; scan.cl.hpp says what each part means.
struct scan_job
{
    boost::optional<operand> keys;
    /// Unless it compares `neighbours`, its second input is the key's position. It may ignore that,
    /// and must if it has effects.
    callable test;
    bool neighbours = false;

    boost::optional<operand> values;
    callable op;
    /// Makes a scan exclusive.
    boost::optional<bytes> seed;

    /// The type of a key paired with whether it is a head.
    const type *marked_key = nullptr;
    /// If there is a `written` type, a compaction writes `convert(key)` in the place of each key.
    /// That function may see a head more than once, so it must have no effects.
    const type *written = nullptr;
    callable convert;

    /// Marks each key that passes `selects` as a head.
    template<class Key>
    void mark_selected(operand data, callable selects)
    {
        keys = std::move(data);
        test = std::move(selects);
        marked_key = &type_of<std::pair<Key, bool>>();
    }

    /// Marks each key that starts a new run as a head.
    template<class Key, class Predicate>
    void mark_runs(operand data, const Predicate &same)
    {
        mark_selected<Key>(std::move(data), erase_test<Key, Key>(same));
        neighbours = true;
    }

    index size() const { return keys ? keys->size : values->size; }

    /// Whether the keys are zipped, and have no values. To count such rows, a kernel reads only the
    /// columns that it tests.
    bool has_rows() const { return !values && keys->form == operand::kind::zipped; }

    operand_list inputs() const;

    /// The kernels may read an element more than once, so functions with side effects are evaluated
    /// first.
    void run_effects(call &work);
};

} // namespace boost::compute::distributed::detail

#ifndef BOOST_COMPUTE_DISTRIBUTED_COMPILED
#include <boost/compute/distributed/detail/primitives/scan/scan_job.ipp>
#endif

#endif
