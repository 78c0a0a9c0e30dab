// Distributed under the Boost Software License, Version 1.0.
// See LICENSE_1_0.txt or https://www.boost.org/LICENSE_1_0.txt

#ifndef BOOST_COMPUTE_DISTRIBUTED_REDUCE_BY_KEY_HPP
#define BOOST_COMPUTE_DISTRIBUTED_REDUCE_BY_KEY_HPP

#include <boost/compute/distributed/detail/algorithm/front_end.hpp>
#include <boost/compute/distributed/detail/primitives/scan/compact.hpp>
#include <boost/compute/distributed/into.hpp>
#include <boost/compute/distributed/reduce.hpp>

#include <utility>

namespace boost::compute::distributed {

namespace detail {

struct reduce_by_key_algorithm
{
    static constexpr const char *name = "reduce_by_key";
    BOOST_COMPUTE_DISTRIBUTED_DETAIL_FORMS(
        "(first, last, values, keys_result, values_result, [function, [predicate,]] queue)");

    template<class Iterator, class Values, class KeysResult, class ValuesResult,
             class Function = default_sum, class Predicate = bc::equal_to<value_t<Iterator>>>
    static auto run(call &work, const input<Iterator> &keys, Values &values,
                    KeysResult &keys_result, ValuesResult &values_result,
                    const Function &function = {}, const Predicate &predicate = {})
    {
        using key = value_t<Iterator>;
        using sum = declared_result_t<Function, output_t<ValuesResult, element_t<Values>>>;
        output<KeysResult, key> keys_out(work, keys_result);
        output<ValuesResult, sum> values_out(work, values_result);

        scan_job job;
        job.mark_runs<key>(keys.data, predicate);
        job.values = converted(type_of<sum>(), detail::second_input(work, values, keys.size()));
        job.op = erase_operator<sum>(function);
        compact(work, std::move(job), keys_out.target(), &values_out.target());

        auto keys_end = keys_out.finish();
        return std::make_pair(std::move(keys_end), values_out.finish());
    }
};

} // namespace detail

/// `reduce_by_key(keys_first, keys_last, values, keys_result, values_result, [function,
/// [predicate,]] queue)` writes, for each run of keys, its first key and the fold of its values.
/// A key continues a run if `predicate(previous key, key)` holds, which is equality unless given.
/// `function` is as for `reduce`. The outputs may be the inputs. Returns the pair of their ends.
inline constexpr detail::front_end<detail::reduce_by_key_algorithm> reduce_by_key{};

/// The same, returning at once with a `future`.
inline constexpr detail::async_front_end<detail::reduce_by_key_algorithm> reduce_by_key_async{};

} // namespace boost::compute::distributed

#endif
