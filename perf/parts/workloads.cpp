// Distributed under the Boost Software License, Version 1.0.
// See LICENSE_1_0.txt or https://www.boost.org/LICENSE_1_0.txt

#include "workload.hpp"

#include <algorithm>
#include <array>
#include <cstdint>
#include <numeric>
#include <utility>

namespace parts {
namespace {

using bc::lambda::_1;
using bc::lambda::_2;
using inputs = arrays<numbers>;

/// Copies the first `size` elements of some vectors to the host, one after the other.
numbers read(const operands &o, std::size_t size,
             std::initializer_list<const dc::vector<cl_uint> *> all)
{
    numbers host(size * all.size());
    cl_uint *next = host.data();
    for (const dc::vector<cl_uint> *each : all) {
        next = dc::copy_n(each->begin(), size, next, o.q);
    }
    return host;
}

numbers whole_output(operands &o)
{
    return read(o, o.size, {&o.out});
}
numbers written_output(operands &o)
{
    return read(o, o.written, {&o.out});
}
numbers made_output(operands &o)
{
    return read(o, o.made.size(), {&o.made});
}

void copy_digits(operands &o)
{
    dc::copy(o.digits, o.out, o.q);
}

/// Appends the workload, and its form with `into`. That one's result stays where it is computed.
void add_both_forms(std::vector<workload> &all, workload iterators,
                    std::function<void(operands &)> with_into, bool moves_as_much = false)
{
    all.push_back(iterators);
    iterators.name += ":into";
    iterators.run = std::move(with_into);
    iterators.result = made_output;
    iterators.solve = [solve = iterators.solve, moves_as_much](const inputs &in, reference &r) {
        solve(in, r);
        r.bytes = moves_as_much ? r.bytes : 0;
    };
    all.push_back(iterators);
}

/// Appends the elements at the positions that `keeps`.
template<class Keeps>
void filter(const numbers &values, reference &r, const Keeps &keeps)
{
    for (std::size_t i = 0; i < values.size(); ++i) {
        if (keeps(i)) {
            r.move(i, r.result.size());
            r.result.push_back(values[i]);
        }
    }
}

void add_maps(std::vector<workload> &all)
{
    all.push_back({"transform",
                   [](const inputs &in, reference &r) {
                       r.result = in.digits;
                       std::transform(in.keys.begin(), in.keys.end(), r.result.begin(),
                                      r.result.begin(), std::plus<>());
                   },
                   [](operands &o) { dc::transform(o.digits, o.keys, o.out, _1 + _2, o.q); },
                   whole_output});
    all.push_back({"scan",
                   [](const inputs &in, reference &r) {
                       r.result = in.digits;
                       std::partial_sum(r.result.begin(), r.result.end(), r.result.begin());
                   },
                   [](operands &o) { dc::inclusive_scan(o.digits, o.out, o.q); }, whole_output});
    add_both_forms(
        all,
        {"copy",
         [](const inputs &in, reference &r) {
             filter(in.order, r, [&](std::size_t i) { return i >= in.order.size() / 8; });
         },
         [](operands &o) {
             o.written =
                 dc::copy(o.order.begin() + long(o.size / 8), o.order.end(), o.out.begin(), o.q) -
                 o.out.begin();
         },
         written_output},
        [](operands &o) {
            dc::copy(o.order.begin() + long(o.size / 8), o.order.end(), dc::into(o.made), o.q);
        });
    // The first part has a quarter of the next one's elements too.
    const auto lopsided = [](const dc::command_queue &queue) {
        std::vector<double> weights(std::max<std::size_t>(queue.size(), 2), 4);
        weights[0] = 5;
        weights[1] = 3;
        weights.resize(queue.size());
        return weights;
    };
    all.push_back(
        {"rebalance",
         [](const inputs &in, reference &r) {
             r.result = in.order;
             r.bytes = r.contexts > 1 ? in.order.size() / r.contexts / 4 * sizeof(cl_uint) : 0;
         },
         [](operands &o) { o.made.rebalance(o.q, dc::equal_weights); }, made_output,
         [lopsided](operands &o) {
             // On an NVIDIA GPU, a transfer just after a large buffer is freed takes 2.5 ms longer.
             o.made = dc::vector<cl_uint>(o.q);
             o.made = dc::vector<cl_uint>(o.order.begin(), o.order.end(), o.q, lopsided);
         },
         true,
         [](operands &o) { o.made = dc::vector<cl_uint>(o.order.begin(), o.order.end(), o.q); }});
    all.push_back({"reverse",
                   [](const inputs &in, reference &r) {
                       r.result.assign(in.digits.rbegin(), in.digits.rend());
                       r.bytes = r.contexts > 1 ? in.digits.size() * sizeof(cl_uint) : 0;
                   },
                   [](operands &o) { dc::reverse(o.out, o.q); }, whole_output, copy_digits});
    add_both_forms(
        all,
        {"stencil",
         [](const inputs &in, reference &r) {
             const numbers &x = in.digits;
             for (std::size_t i = 0; i < x.size(); ++i) {
                 r.result.push_back(x[i - (i != 0 ? 1 : 0)] + x[i] +
                                    x[std::min(i + 1, x.size() - 1)]);
             }
         },
         [](operands &o) { dc::stencil(o.digits, o.out, 1, _1[-1] + _1[0] + _1[1], o.q); },
         whole_output},
        [](operands &o) {
            dc::stencil(o.digits, dc::into(o.made), 1, _1[-1] + _1[0] + _1[1], o.q);
        });
}

void add_filters(std::vector<workload> &all)
{
    const auto small = [](const inputs &in, reference &r) {
        filter(in.digits, r, [&](std::size_t i) { return in.digits[i] < 4; });
    };
    const auto heads = [](const inputs &in, reference &r) {
        filter(in.keys, r, [&](std::size_t i) { return i == 0 || in.keys[i] != in.keys[i - 1]; });
    };
    add_both_forms(all,
                   {"copy_if", small,
                    [](operands &o) {
                        o.written =
                            dc::copy_if(o.digits, o.out.begin(), _1 < 4U, o.q) - o.out.begin();
                    },
                    written_output},
                   [](operands &o) { dc::copy_if(o.digits, dc::into(o.made), _1 < 4U, o.q); });
    add_both_forms(all,
                   {"unique_copy", heads,
                    [](operands &o) {
                        o.written = dc::unique_copy(o.keys, o.out.begin(), o.q) - o.out.begin();
                    },
                    written_output},
                   [](operands &o) { dc::unique_copy(o.keys, dc::into(o.made), o.q); });
    all.push_back(
        {"remove_if", small,
         [](operands &o) { o.written = dc::remove_if(o.out, _1 >= 4U, o.q) - o.out.begin(); },
         written_output, copy_digits});
    all.push_back({"unique", heads,
                   [](operands &o) { o.written = dc::unique(o.out, o.q) - o.out.begin(); },
                   written_output, [](operands &o) { dc::copy(o.keys, o.out, o.q); }});
    all.push_back({"stable_partition",
                   [small](const inputs &in, reference &r) {
                       small(in, r);
                       filter(in.digits, r, [&](std::size_t i) { return in.digits[i] >= 4; });
                   },
                   [](operands &o) { dc::stable_partition(o.out, _1 < 4U, o.q); }, whole_output,
                   copy_digits});
    add_both_forms(
        all,
        {"reduce_by_key",
         [heads](const inputs &in, reference &r) {
             heads(in, r);
             r.bytes *= 2;
             for (std::size_t i = 0; i < in.keys.size(); ++i) {
                 if (i == 0 || in.keys[i] != in.keys[i - 1]) {
                     r.result.push_back(0);
                 }
                 r.result.back() += in.digits[i];
             }
         },
         [](operands &o) {
             o.written =
                 dc::reduce_by_key(o.keys, o.digits, o.out.begin(), o.out2.begin(), o.q).first -
                 o.out.begin();
         },
         [](operands &o) {
             return read(o, o.written, {&o.out, &o.out2});
         }},
        [](operands &o) {
            dc::reduce_by_key(o.keys, o.digits, dc::into(o.made), dc::into(o.made2), o.q);
        });
    all.back().result = [](operands &o) { return read(o, o.made.size(), {&o.made, &o.made2}); };
}

void add_sorts(std::vector<workload> &all)
{
    // The factor spreads the keys over all 32 bits, and keeps their order.
    const auto factor = [](std::size_t size) { return cl_uint(UINT32_MAX / size); };
    const auto sorted = [factor](const inputs &in, reference &r) {
        for (std::size_t i = 0; i < in.order.size(); ++i) {
            r.result.push_back(cl_uint(i) * factor(in.order.size()));
            r.move(i, in.order[i]);
        }
    };
    const auto shuffle = [factor](operands &o) {
        dc::transform(o.order, o.out, _1 * factor(o.size), o.q);
        dc::copy(o.order, o.out2, o.q);
    };
    all.push_back(
        {"sort", sorted, [](operands &o) { dc::sort(o.out, o.q); }, whole_output, shuffle});
    all.push_back({"sort_by_key",
                   [sorted](const inputs &in, reference &r) {
                       sorted(in, r);
                       r.bytes *= 2;
                       r.result.resize(2 * in.order.size());
                       std::iota(r.result.begin() + long(in.order.size()), r.result.end(), 0);
                   },
                   [](operands &o) { dc::sort_by_key(o.out, o.out2, o.q); },
                   [](operands &o) {
                       return read(o, o.size, {&o.out, &o.out2});
                   },
                   shuffle});
    const auto half = [](operands &o) { return dc::views::slice(o.keys, 0, o.size / 2); };
    add_both_forms(all,
                   {"merge",
                    [](const inputs &in, reference &r) {
                        const auto middle = in.keys.begin() + long(in.keys.size() / 2);
                        std::merge(in.keys.begin(), middle, in.keys.begin(), middle,
                                   std::back_inserter(r.result));
                        for (std::size_t i = 0; i < in.keys.size(); ++i) {
                            r.move(i / 2, i);
                        }
                    },
                    [half](operands &o) { dc::merge(half(o), half(o), o.out.begin(), o.q); },
                    whole_output},
                   [half](operands &o) { dc::merge(half(o), half(o), dc::into(o.made), o.q); });
    // The second input is every other key, so the result is the first.
    add_both_forms(
        all,
        {"set_union", [](const inputs &in, reference &r) { r.result = in.keys; },
         [](operands &o) { dc::set_union(o.keys, o.made2, o.out.begin(), o.q); }, whole_output,
         [](operands &o) { dc::copy(dc::views::stride(o.keys, 2), dc::into(o.made2), o.q); }},
        [](operands &o) { dc::set_union(o.keys, o.made2, dc::into(o.made), o.q); });
    all.push_back(
        {"nth_element",
         [factor](const inputs &in, reference &r) {
             const std::size_t size = in.order.size();
             r.result = {cl_uint(size / 2) * factor(size)};
             // Each side keeps its order.
             std::array<std::size_t, 2> next{0, size / 2};
             for (std::size_t i = 0; i < size; ++i) {
                 r.move(i, next[in.order[i] < size / 2 ? 0 : 1]++);
             }
         },
         [](operands &o) { dc::nth_element(o.out, o.out.begin() + long(o.size / 2), o.q); },
         [](operands &o) { return numbers{o.out[o.size / 2]}; }, shuffle, false});
    all.push_back({"top_k",
                   [](const inputs &in, reference &r) {
                       r.result.resize(1000);
                       std::iota(r.result.rbegin(), r.result.rend(),
                                 cl_uint(in.order.size() - 1000));
                   },
                   [](operands &o) {
                       o.written = dc::top_k(o.order, 1000, o.out.begin(), o.q) - o.out.begin();
                   },
                   written_output, nullptr, false});
    all.push_back({"rotate",
                   [](const inputs &in, reference &r) {
                       const std::size_t size = in.digits.size();
                       for (std::size_t i = 0; i < size; ++i) {
                           r.move((i + size / 4) % size, i);
                           r.result.push_back(in.digits[(i + size / 4) % size]);
                       }
                   },
                   [](operands &o) { dc::rotate(o.out, o.out.begin() + long(o.size / 4), o.q); },
                   whole_output, copy_digits});
}

void add_look_ups(std::vector<workload> &all)
{
    const std::size_t first = all.size();
    // A sixteenth as many values as keys, laid out like them, and spread over the keys' range.
    const auto needles = [](operands &o) {
        o.made2 = dc::vector<cl_uint>(o.size / 16, o.q);
        dc::transform(dc::views::slice(o.order, 0, o.size / 16), o.made2, _1 / 16U, o.q);
        o.out = dc::vector<cl_uint>(o.size / 16, 0, o.q);
    };
    add_both_forms(
        all,
        {"lower_bound",
         [](const inputs &in, reference &r) {
             numbers starts(in.keys.size() / 16, cl_uint(in.keys.size()));
             for (std::size_t i = in.keys.size(); i-- != 0;) {
                 if (in.keys[i] < starts.size()) {
                     starts[in.keys[i]] = cl_uint(i);
                 }
             }
             for (std::size_t i = 0; i < starts.size(); ++i) {
                 r.result.push_back(starts[in.order[i] / 16]);
                 r.move(16 * i, std::min<std::size_t>(r.result.back(), in.keys.size() - 1), 2);
             }
         },
         [](operands &o) {
             o.written = dc::lower_bound(o.keys, o.made2, o.out.begin(), o.q) - o.out.begin();
         },
         written_output, needles},
        [](operands &o) { dc::lower_bound(o.keys, o.made2, dc::into(o.made), o.q); }, true);
    add_both_forms(
        all,
        {"gather",
         [](const inputs &in, reference &r) {
             r.result.resize(in.order.size());
             for (std::size_t i = 0; i < in.order.size(); ++i) {
                 r.result[i] = in.keys[in.order[i]];
                 r.move(i, in.order[i], 2);
             }
         },
         [](operands &o) { dc::gather(o.order, o.keys, o.out, o.q); }, whole_output},
        [](operands &o) { dc::gather(o.order, o.keys, dc::into(o.made), o.q); }, true);
    all.push_back({"scatter",
                   [](const inputs &in, reference &r) {
                       r.result.resize(in.order.size());
                       for (std::size_t i = 0; i < in.order.size(); ++i) {
                           r.result[in.order[i]] = in.keys[i];
                           r.move(i, in.order[i], 2);
                       }
                   },
                   [](operands &o) { dc::scatter(o.keys, o.order, o.out, o.q); }, whole_output});

    // A hash sends a key to any context alike. Its value goes with it, or comes back.
    const auto values = [](const inputs &in, reference &r) {
        r.result = in.keys;
        r.bytes = 2 * in.keys.size() * sizeof(cl_uint) / r.contexts * (r.contexts - 1);
    };
    const auto insert = [](operands &o) { o.map->insert(o.order, o.keys, o.q); };
    const auto find = [](operands &o) { o.map->find(o.order, o.out, UINT32_MAX, o.q); };
    all.push_back({"map::insert", values, insert,
                   [find](operands &o) {
                       find(o);
                       return whole_output(o);
                   },
                   [](operands &o) {
                       if (o.map) {
                           o.map->clear(o.q);
                       } else {
                           o.map.emplace(o.size, o.q);
                       }
                   }});
    all.push_back({"map::find", values, find, whole_output, [insert](operands &o) {
                       if (!o.map) {
                           o.map.emplace(o.size, o.q);
                           insert(o);
                       }
                   }});
    for (std::size_t i = first; i < all.size(); ++i) {
        all[i].streams = false;
    }
}

void add_sequence(std::vector<workload> &all)
{
    // The first half of the input goes into the last half of the room, and is popped last first.
    all.push_back(
        {"vector::push_back",
         [](const inputs &in, reference &r) {
             const std::size_t half = in.order.size() / 2;
             r.result.assign(in.order.rend() - long(half), in.order.rend());
             r.bytes = r.contexts > 1 ? half * sizeof(cl_uint) : 0;
         },
         [](operands &o) { o.sequence->push_back(dc::views::slice(o.order, 0, o.size / 2), o.q); },
         [](operands &o) {
             o.sequence->pop_back(o.size / 2, o.out.begin(), o.q);
             return read(o, o.size / 2, {&o.out});
         },
         [](operands &o) {
             if (!o.sequence) {
                 o.sequence.emplace(o.size, o.q);
             }
             o.sequence->clear(o.q);
             o.sequence->push_back(dc::views::slice(o.keys, 0, o.size / 2), o.q);
         }});
}

} // namespace

arrays<numbers> make_inputs(unsigned log2_size)
{
    const std::size_t size = std::size_t(1) << log2_size;
    inputs in{numbers(size), numbers(size), numbers(size)};
    for (std::size_t i = 0; i < size; ++i) {
        // Each step maps the positions one to one.
        std::uint64_t mixed = i;
        for (const std::uint64_t odd :
             {0x9e3779b97f4a7c15, 0xbf58476d1ce4e5b9, 0x94d049bb133111eb}) {
            mixed = mixed * odd & (size - 1);
            mixed ^= mixed >> log2_size / 2;
        }
        in.order[i] = cl_uint(mixed);
        in.digits[i] = mixed & 7;
        in.keys[i] = i == 0 ? 0 : in.keys[i - 1] + (mixed / 8 % 16 == 0 ? 1 : 0);
    }
    return in;
}

operands::operands(const arrays<numbers> &host, dc::execution_policy policy)
    : arrays{{host.digits, policy}, {host.keys, policy}, {host.order, policy}},
      q(std::move(policy)), size(host.keys.size()), out(size, 0, q), out2(size, 0, q), made(q),
      made2(q)
{}

std::vector<workload> all_workloads()
{
    std::vector<workload> all;
    for (const auto add : {add_maps, add_filters, add_sorts, add_look_ups, add_sequence}) {
        add(all);
    }
    return all;
}

} // namespace parts
