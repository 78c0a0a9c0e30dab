// Distributed under the Boost Software License, Version 1.0.
// See LICENSE_1_0.txt or https://www.boost.org/LICENSE_1_0.txt

#ifndef BOOST_COMPUTE_DISTRIBUTED_DETAIL_EXCHANGE_PASSAGE_HPP
#define BOOST_COMPUTE_DISTRIBUTED_DETAIL_EXCHANGE_PASSAGE_HPP

#include <boost/compute/distributed/detail/exchange/staging.hpp>

#include <algorithm>
#include <utility>
#include <vector>

namespace boost::compute::distributed::detail {

/// Scratch memory through which the pieces of one operand reach their device queues, for kernels
/// whose operands are cut at different positions. It is all taken at the start. The pieces of a
/// device queue share it, so they take turns.
class passage
{
public:
    passage(call &work, operand data, layout pieces)
        : m_work(work), m_data(std::move(data)), m_pieces(std::move(pieces)),
          m_rooms(work.queue_count())
    {
        for (const piece &each : m_pieces) {
            m_stages.push_back(each.size != 0 && staged_element_size(work, {&m_data}, each) != 0);
            index &room = m_rooms[each.queue_index].size;
            room = std::max(room, m_stages.back() ? each.size : 0);
        }
        for (std::size_t i = 0; i < m_rooms.size(); ++i) {
            m_rooms[i] =
                with_room_on(work, i, m_data.slice(0, m_rooms[i].size), staged_leaves::all);
        }
    }

    bool stages(std::size_t i) const { return m_stages[i]; }

    /// Piece `i` as its kernel takes it.
    operand nearby(std::size_t i) const
    {
        return stages(i) ? with_leaves_of(m_rooms[m_pieces[i].queue_index], home(i)) : home(i);
    }

    /// Allocates what the transfers in either direction will need.
    void reserve() const
    {
        for (std::size_t i = 0; i < m_pieces.size(); ++i) {
            reserve_leaf_transfers(m_work, home(i), nearby(i));
            reserve_leaf_transfers(m_work, nearby(i), home(i));
        }
    }

    void start_fetch(std::size_t i) const { start_leaf_transfers(m_work, home(i), nearby(i)); }
    void start_delivery(std::size_t i) const { start_leaf_transfers(m_work, nearby(i), home(i)); }

    /// Calls `start(i)` for each piece once its `inputs` have arrived, and delivers its `outputs`.
    /// All passages have their pieces on the same device queues.
    template<class Starter>
    static void run(const std::vector<const passage *> &inputs,
                    const std::vector<const passage *> &outputs, const Starter &start)
    {
        call &work = inputs[0]->m_work;
        for (const std::vector<std::size_t> &round : rounds(inputs, outputs)) {
            bool fetches = false;
            for (const std::size_t i : round) {
                for (const passage *each : inputs) {
                    each->start_fetch(i);
                    fetches = fetches || each->stages(i);
                }
            }
            if (fetches) {
                work.wait();
            }
            std::for_each(round.begin(), round.end(), start);
            bool delivers = false;
            for (const std::size_t i : round) {
                for (const passage *each : outputs) {
                    each->start_delivery(i);
                    delivers = delivers || each->stages(i);
                }
            }
            if (fetches || delivers) {
                work.wait();
            }
        }
    }

private:
    operand home(std::size_t i) const { return m_data.slice(m_pieces[i].begin, m_pieces[i].size); }

    static operand with_leaves_of(const operand &room, operand data)
    {
        if (data.data) {
            return room.slice(0, data.size);
        }
        for (std::size_t i = 0; i < data.inputs.size(); ++i) {
            data.inputs[i] = with_leaves_of(room.inputs[i], data.inputs[i]);
        }
        return data;
    }

    /// A round has one staged piece per device queue. Those in place are all in the first.
    static std::vector<std::vector<std::size_t>> rounds(std::vector<const passage *> all,
                                                        const std::vector<const passage *> &more)
    {
        all.insert(all.end(), more.begin(), more.end());
        std::vector<std::vector<std::size_t>> result;
        std::vector<std::size_t> taken(all[0]->m_rooms.size());
        for (std::size_t i = 0; i < all[0]->m_pieces.size(); ++i) {
            const bool staged = std::any_of(all.begin(), all.end(),
                                            [&](const passage *each) { return each->stages(i); });
            const std::size_t round = staged ? taken[all[0]->m_pieces[i].queue_index]++ : 0;
            result.resize(std::max(result.size(), round + 1));
            result[round].push_back(i);
        }
        return result;
    }

    call &m_work;
    operand m_data;
    layout m_pieces;
    std::vector<bool> m_stages;
    /// One per device queue.
    std::vector<operand> m_rooms;
};

} // namespace boost::compute::distributed::detail

#endif
