// Distributed under the Boost Software License, Version 1.0.
// See LICENSE_1_0.txt or https://www.boost.org/LICENSE_1_0.txt

#include "support/concurrent.hpp"
#include "sweep.hpp"

BOOST_AUTO_TEST_SUITE(faults_containers, *boost::unit_test::precondition(faults::with_layer))

using faults::keeps;
using faults::operands;
using faults::snapshot;
using faults::sweep;

constexpr keeps contents_too = keeps::if_memory_or_build_fails;

/// The operands, and a container that holds something.
template<class Container>
struct with : operands
{
    explicit with(const rig &q) : operands(q), ours(2500, q) { fill(ours, q); }

    snapshot look(const rig &q) const override
    {
        snapshot all = operands::look(q);
        all["container"] = elements(ours, q);
        return all;
    }

    Container ours;

private:
    template<class Sequence>
    void fill(Sequence &sequence, const rig &q)
    {
        sequence.push_back(skewed, q);
    }
    void fill(cc::queue<int> &queue, const rig &q) { queue.push(skewed, q); }
    void fill(cc::stack<int> &stack, const rig &q) { stack.push(skewed, q); }
    void fill(cc::unordered_set<int> &set, const rig &q) { set.insert(skewed, q); }
    void fill(cc::unordered_map<int, int> &map, const rig &q) { map.insert(skewed, values, q); }
    void fill(cc::bitset &bits, const rig &q) { bits.set(2000, q); }
    void fill(cc::atomic<int> &, const rig &) {}
    void fill(cc::mutex_array &, const rig &) {}

    template<class Sequence>
    static std::vector<int> elements(const Sequence &sequence, const rig &q)
    {
        return contents(sequence, q);
    }
    static std::vector<int> elements(const cc::unordered_set<int> &set, const rig &q)
    {
        std::vector<int> all = in_order(contents(set, q));
        all.push_back(int(set.capacity()));
        return all;
    }
    static std::vector<int> elements(const cc::unordered_map<int, int> &map, const rig &q)
    {
        cc::unordered_map<int, int>(map).redistribute(bc::plus<int>(), q);
        std::vector<int> all;
        for (const auto &[key, value] : in_order(contents(map, q))) {
            all.insert(all.end(), {key, value});
        }
        return all;
    }
    static std::vector<int> elements(const cc::bitset &bits, const rig &q)
    {
        return {int(bits.count(q)), bits.test(2000, q)};
    }
    static std::vector<int> elements(const cc::atomic<int> &number, const rig &q)
    {
        return {number.load(q)};
    }
    static std::vector<int> elements(const cc::mutex_array &locks, const rig &q)
    {
        return {locks.valid(q)};
    }
};

BOOST_AUTO_TEST_CASE(sequences)
{
    using vector = with<cc::vector<int>>;
    using deque = with<cc::deque<int>>;
    using queue = with<cc::queue<int>>;
    using stack = with<cc::stack<int>>;
    sweep<vector>("create", keeps::always,
                  [](vector &o, const rig &q) { o.ours = cc::vector<int>(100, q); });
    sweep<vector>("insert", contents_too,
                  [](vector &o, const rig &q) { o.ours.insert(100, o.values, q); });
    sweep<deque>("push_front", contents_too,
                 [](deque &o, const rig &q) { o.ours.push_front(o.host, q); });
    sweep<queue>("pop", keeps::inputs_only,
                 [](queue &o, const rig &q) { o.ours.pop(1000, o.values, q); });
    sweep<stack>("push in a kernel", keeps::inputs_only, [](stack &o, const rig &q) {
        cc::stack<int> &ours = o.ours;
        BOOST_COMPUTE_CLOSURE(int, push, (int key), (ours), { return concurrent_push(ours, 7); });
        dc::for_each(o.keys, push, q);
        o.results = {int(ours.size(q))};
    });
}

BOOST_AUTO_TEST_CASE(tables)
{
    using set = with<cc::unordered_set<int>>;
    using map = with<cc::unordered_map<int, int>>;
    sweep("create and fill", keeps::always, [](operands &o, const rig &q) {
        cc::unordered_map<int, int> ours(2500, q);
        ours.insert(o.skewed, o.values, q);
        o.results = {int(ours.device_range(q).size())};
    });
    sweep<set>("insert", contents_too, [](set &o, const rig &q) { o.ours.insert(o.values, q); });
    sweep<set>("erase", contents_too, [](set &o, const rig &q) { o.ours.erase(o.values, q); });
    sweep<set>("reserve", keeps::always, [](set &o, const rig &q) { o.ours.reserve(5000, q); });
    sweep<map>("find", keeps::always,
               [](map &o, const rig &q) { o.ours.find(o.keys, dc::into(o.skewed), -1, q); });
    sweep<map>("insert_or_reduce", contents_too, [](map &o, const rig &q) {
        o.ours.insert_or_reduce(o.keys, o.values, bc::max<int>(), q);
    });
    sweep<map>("add in a kernel, and redistribute", keeps::inputs_only, [](map &o, const rig &q) {
        cc::unordered_map<int, int> &ours = o.ours;
        BOOST_COMPUTE_CLOSURE(int, add, (int key), (ours),
                              { return concurrent_insert_or_add(ours, key, 1); });
        dc::for_each(o.keys, add, q);
        ours.redistribute(bc::plus<int>(), q);
    });
}

BOOST_AUTO_TEST_CASE(bits_atomics_and_locks)
{
    using bitset = with<cc::bitset>;
    using atomic = with<cc::atomic<int>>;
    using locks = with<cc::mutex_array>;
    sweep<bitset>("flip", contents_too, [](bitset &o, const rig &q) { o.ours.flip(q); });
    sweep<bitset>("set in a kernel", keeps::inputs_only, [](bitset &o, const rig &q) {
        cc::bitset &ours = o.ours;
        BOOST_COMPUTE_CLOSURE(int, set, (int i), (ours), { return concurrent_set(ours, i); });
        dc::for_each(o.skewed, set, q);
        o.results = {int(ours.count(q))};
    });
    sweep<atomic>("add in a kernel", contents_too, [](atomic &o, const rig &q) {
        cc::atomic<int> &ours = o.ours;
        BOOST_COMPUTE_CLOSURE(int, add, (int x), (ours), { return concurrent_fetch_add(ours, x); });
        dc::for_each(o.skewed, add, q);
    });
    sweep<locks>("lock in a kernel", contents_too, [](locks &o, const rig &q) {
        cc::mutex_array &ours = o.ours;
        BOOST_COMPUTE_CLOSURE(int, lock, (int i), (ours), { return concurrent_try_lock(ours, i); });
        dc::for_each(o.keys, lock, q);
    });
    sweep("create the others", keeps::always, [](operands &o, const rig &q) {
        const cc::bitset bits(1000, q);
        const cc::atomic<int> number(7, q);
        const cc::mutex_array mutexes(1000, q);
        const cc::device_array<int> device(1000, 3, q);
        const cc::host_array<int> host(1000, 4, q);
        o.results = {bits.none(q), number.load(q), mutexes.valid(q), dc::reduce(device, 0, q),
                     *host.begin()};
    });
}

BOOST_AUTO_TEST_SUITE_END()
