// Distributed under the Boost Software License, Version 1.0.
// See LICENSE_1_0.txt or https://www.boost.org/LICENSE_1_0.txt

#ifndef BOOST_COMPUTE_DISTRIBUTED_DETAIL_PRIMITIVES_SEGMENTS_SORT_PLAN_HPP
#define BOOST_COMPUTE_DISTRIBUTED_DETAIL_PRIMITIVES_SEGMENTS_SORT_PLAN_HPP

#include <boost/compute/distributed/detail/core/layout.hpp>
#include <boost/compute/distributed/detail/primitives/sort/tile_table.hpp>

#include <algorithm>
#include <vector>

namespace boost::compute::distributed::detail {

/// Divides the segments of one piece among work-groups. Short segments share a tile. A longer one
/// is sorted in tiles, which passes then merge. The longest are left to another sort.
/// merge.cl.hpp says what the tables hold.
class sort_plan
{
public:
    /// The probes must be less than a tile apart, so that the segments between them fit in one.
    static index probe_step(index tile) { return std::max<index>(tile - tile / 8, 1); }

    /// `probes` are what `dc_probe_segments` found among `size` elements in `count` segments.
    sort_plan(const std::vector<table_entry> &probes, index size, index count, index tile,
              index long_segment)
        : m_tile(tile)
    {
        m_sorted.reserve(probes.size() + 1);
        std::vector<piece> merged;
        for (const auto &[number, begin, end, unused] : probes) {
            if (begin < m_end.position) {
                continue;
            }
            extend({begin, number});
            if (end - begin <= tile) {
                extend({end, number + 1});
                continue;
            }
            close();
            m_begin = m_end = {end, number + 1};
            (end - begin < long_segment ? merged : m_long).push_back({begin, end - begin});
        }
        extend({cl_uint(size), cl_uint(count)});
        close();

        // Each pass then takes the first so many entries.
        std::stable_sort(merged.begin(), merged.end(),
                         [](const piece &a, const piece &b) { return a.size > b.size; });
        for (const piece &each : merged) {
            for (index done = 0; done < each.size; done += tile) {
                add_entry(m_sorted, each.begin + done, std::min(tile, each.size - done), 0, 0);
                add_entry(m_merged, each.begin, each.size, done / tile, 0);
            }
        }
    }

    const std::vector<table_entry> &sorted_tiles() const { return m_sorted; }
    const std::vector<table_entry> &merged_tiles() const { return m_merged; }
    const std::vector<piece> &long_segments() const { return m_long; }

    /// How many of the merged tiles belong to segments that are longer than `width`.
    index tiles_longer_than(index width) const
    {
        return std::partition_point(m_merged.begin(), m_merged.end(),
                                    [&](const table_entry &each) { return each[1] > width; }) -
               m_merged.begin();
    }

private:
    /// It fits in one register, which makes planning quicker.
    struct boundary
    {
        cl_uint position = 0;
        cl_uint mark = 0;
    };

    /// Takes the segments up to `end` into the open tile, or into a new one if that lacks room.
    void extend(boundary end)
    {
        if (end.position - m_begin.position > m_tile) {
            close();
        }
        m_end = end;
    }

    void close()
    {
        if (m_end.position - m_begin.position > 1) {
            add_entry(m_sorted, m_begin.position, m_end.position - m_begin.position, m_begin.mark,
                      m_end.mark - m_begin.mark);
        }
        m_begin = m_end;
    }

    index m_tile;
    /// The ends of the open tile.
    boundary m_begin;
    boundary m_end;
    std::vector<table_entry> m_sorted;
    std::vector<table_entry> m_merged;
    std::vector<piece> m_long;
};

} // namespace boost::compute::distributed::detail

#endif
