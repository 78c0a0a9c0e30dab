// Distributed under the Boost Software License, Version 1.0.
// See LICENSE_1_0.txt or https://www.boost.org/LICENSE_1_0.txt

#ifndef BOOST_COMPUTE_DISTRIBUTED_DETAIL_PRIMITIVES_GRID_GRID_STENCIL_IPP
#define BOOST_COMPUTE_DISTRIBUTED_DETAIL_PRIMITIVES_GRID_GRID_STENCIL_IPP

#include <boost/compute/distributed/detail/primitives/grid/grid_stencil.hpp>

#include <boost/compute/distributed/detail/codegen/function.hpp>
#include <boost/compute/distributed/detail/codegen/kernel.hpp>
#include <boost/compute/distributed/detail/core/config.hpp>
#include <boost/compute/distributed/detail/exchange/replicate.hpp>
#include <boost/compute/distributed/detail/exchange/staging.hpp>
#include <boost/compute/distributed/detail/exchange/tasks.hpp>
#include <boost/compute/distributed/detail/primitives/grid/grid_stencil.cl.hpp>
#include <boost/compute/distributed/detail/primitives/map/map.hpp>
#include <boost/compute/distributed/detail/primitives/reduce/fold.hpp>
#include <boost/compute/distributed/detail/primitives/stencil/stencil_reach.hpp>

#include <algorithm>
#include <array>
#include <string>
#include <utility>

namespace boost::compute::distributed::detail {

/// The tile of a grid's stencil on one device. Each array has the layers, the rows and the columns.
struct grid_tile
{
    using extents = std::array<index, 3>;

    grid_tile(const device_info &device, bool gpu, const extents &grid, const extents &radii,
              index element_size)
        : margin(radii), is_ring(!gpu)
    {
        // Few shapes make few programs.
        const bool solid = grid[1] > 1;
        const index bytes = gpu ? device.tuned.map_group * 64
                                : device.tuned.smallest_chunk * (solid && grid[2] > 96 ? 128 : 32);
        const index cells =
            std::max<index>(bytes / std::max<index>(floor_power_of_two(element_size), 4), 32);
        const index middle = gpu ? 32 : 128;
        const index widest = gpu ? (solid ? 64 : 128) : (solid ? 512 : 1024);
        const index highest = grid[1] <= 4 ? 2 : gpu ? 8 : 16;
        size[2] = std::min(cells / 4, grid[2] <= 8 ? 4 : grid[2] <= 96 ? middle : widest);
        size[1] = !solid ? 1 : std::min(highest, cells / size[2] / 2);
        size[0] = cells / size[1] / size[2];
        if (grid[0] <= 8 && size[0] > 4 && size[2] == widest) {
            size[2] *= std::exchange(size[0], 4) / 4;
        }

        // A tile that would have to shrink far is mostly margin.
        const extents whole = size;
        for (int halved = 0; copied() * element_size > device.local_memory; ++halved) {
            if (halved == 3) {
                size = whole;
                spills = true;
                break;
            }
            index &other = size[is_ring ? 1 : 0];
            index &longest = size[2] > 4 * other ? size[2] : other;
            longest = divide_up(longest, 2);
        }
    }

    index copied(std::size_t dimension) const
    {
        return (is_ring && dimension == 0 ? 1 : size[dimension]) + 2 * margin[dimension];
    }
    index copied() const { return copied(0) * copied(1) * copied(2); }

    /// OpenCL C that goes before the user's function, and gives its parameter a meaning.
    std::string declarations(const type &centre, std::size_t dimensions, bool is_volatile) const
    {
        const std::string space = spills ? "__global" : "__local";
        return defines({{"DC_DIMENSIONS", dimensions},
                        {"DC_RADIUS", margin[0]},
                        {"DC_RADIUS_Y", margin[1]},
                        {"DC_TILE_Z", size[0]},
                        {"DC_TILE_Y", size[1]},
                        {"DC_TILE_X", size[2]},
                        {"DC_COPY_Z", copied(0)},
                        {"DC_COPY_Y", copied(1)},
                        {"DC_COPY_X", copied(2)},
                        {"DC_SPILLS", spills}}) +
               "#define DC_PLANES " + (is_volatile ? "volatile" : "") + "\n#define DC_COPY_SPACE " +
               space + "\ntypedef DC_COPY_SPACE const " + centre.parts[0]->name +
               " *dc_row;\ntypedef const dc_row *" + (dimensions == 3 ? "const DC_PLANES *" : "") +
               centre.name + ";\n";
    }

    extents size{};
    extents margin;
    /// Whether the copy holds only the layers around the one that is being done.
    bool is_ring;
    bool spills = false;
};

/// One stencil over a grid; grid_stencil.cl.hpp has its terms.
class grid_stencil
{
public:
    /// `values` is in buffers on the devices.
    grid_stencil(call &work, const stencil_job &job, const grid_shape &shape, const operand &values,
                 const operand &to)
        : m_work(work), m_job(job), m_dimensions(shape.dimensions),
          m_grid(shape.dimensions == 3 ? grid_tile::extents{shape.planes, shape.rows, shape.columns}
                                       : grid_tile::extents{shape.rows, 1, shape.columns}),
          m_values(values), m_to(to),
          m_pieces(align(work, {&values, &to}, ownership(work, {&values}, values.size)))
    {
        const type &element = *values.element;
        m_fill.expression =
            add_element(work, m_fill, element,
                        job.outside.value.empty() ? bytes(element.size, '\0') : job.outside.value);
    }

    void run()
    {
        std::vector<variant> variants;
        std::vector<std::size_t> variant_of;
        for (auto first = m_pieces.begin(); first != m_pieces.end();) {
            const auto last = std::find_if_not(first, m_pieces.end(), [&](const piece &each) {
                return m_work.at(each.queue_index).is_sibling_of(m_work.at(first->queue_index));
            });
            variant_of.insert(variant_of.end(), static_cast<std::size_t>(last - first),
                              variants.size());
            variants.push_back(build({std::exchange(first, last), last}));
        }
        std::vector<std::array<operand, 2>> halos;
        for (const piece &each : m_pieces) {
            const auto [behind, ahead] = reach_of(each);
            halos.push_back(
                {halo(each, m_values.size - behind % m_values.size + each.begin, behind),
                 halo(each, each.end(), ahead)});
        }
        if (m_must_wait) {
            m_work.wait();
        }
        // The variants differ in their text, but take the same arguments.
        const kernel_bindings all = bindings(variants[0].window);
        run_tasks(m_work, all, in_step(m_pieces), [&](std::size_t i, const arguments &bound) {
            start(variants[variant_of[i]], m_pieces[i], halos[i], bound);
        });
    }

private:
    /// The kernels of siblings. Those take turns, so they share the memory for spills.
    struct variant
    {
        boost::optional<grid_tile> tile;
        callable window;
        std::vector<built_kernel> kernels;
        /// The groups of one launch, and the memory for their copies if those spill.
        index groups = index(1) << 30;
        std::shared_ptr<const bc::buffer> spill;
    };

    index layer() const { return m_grid[1] * m_grid[2]; }
    bool wraps() const { return m_job.outside.form == boundary_condition::kind::wrap; }

    kernel_bindings bindings(const callable &window) const
    {
        const type &position = m_dimensions == 3 ? type_of<bc::long4_>() : type_of<bc::long2_>();
        kernel_bindings all;
        all.input("own", m_values)
            .function("declares", window, type_of<cl_int>(), {})
            .function("stencil", m_job.body, m_job.made, {&m_job.centre, &position})
            .function("fill", m_fill, *m_values.element, {})
            .output("result", m_to, m_job.made);
        return all;
    }

    variant build(const layout &pieces) const
    {
        const std::size_t queue_index = pieces[0].queue_index;
        variant made;
        const device_info &device = m_work.device(queue_index);
        const index width = m_values.element->size;
        const index radius = m_job.radius;
        const index most = std::min<index>(device.largest_allocation / width, index(1) << 28);
        made.tile.emplace(
            device, m_work.wants_gpu_kernels(queue_index) || device.constant_loop_bounds, m_grid,
            grid_tile::extents{radius, m_dimensions == 3 ? radius : 0, radius}, width);
        if (made.tile->spills && made.tile->copied() > most) {
            refuse<std::length_error>(m_work.name(),
                                      "a neighbourhood of radius " + std::to_string(radius) +
                                          " is too large for device \"" + device.name + "\"");
        }
        made.window.expression =
            "0" +
            made.window.require("dc_window", made.tile->declarations(m_job.centre, m_dimensions,
                                                                     device.misses_private_stores));
        primitive wanted{"grid_stencil",
                         {kernels::grid_stencil, kernels::grid_stencil_cpu},
                         {kernels::grid_stencil, kernels::grid_stencil_gpu},
                         "#define dc_made " + m_job.made.alias() + "\n"};
        wanted.group = device.tuned.map_group;
        wanted.gpu_only = device.constant_loop_bounds;
        made.kernels = build_kernels(m_work, pieces, bindings(made.window),
                                     [&](const device_info &) { return wanted; });
        if (made.tile->spills) {
            made.groups = std::clamp<index>(
                std::min(most, m_values.size / 32) / made.tile->copied(), 1, 8 * device.cores);
            made.spill =
                m_work.memory().scratch(queue_index, made.groups * made.tile->copied() * width);
        }
        return made;
    }

    /// How many cells before and after a piece its own cells may look at.
    std::pair<index, index> reach_of(const piece &part) const
    {
        const index radius = m_job.radius;
        const index behind = part.begin % layer() + radius * layer();
        const index ahead = round_up(part.end(), layer()) - part.end() + radius * layer();
        if (wraps()) {
            return radius != 0 ? std::pair(behind, ahead) : std::pair<index, index>();
        }
        const index diagonal = radius * (layer() + (m_dimensions == 3 ? m_grid[2] : 0) + 1);
        return {std::min({behind, diagonal, part.begin}),
                std::min({ahead, diagonal, m_values.size - part.end()})};
    }

    /// Starts to bring `count` cells from `first` on, around the grid's end, to a piece's device.
    operand halo(const piece &part, index first, index count)
    {
        first %= m_values.size;
        if (count == 0 || (first + count <= m_values.size &&
                           is_in_place(m_work, m_values, {first, count, part.queue_index}))) {
            return m_values.slice(first, count);
        }
        const device_info &device = m_work.device(part.queue_index);
        if (count > device.largest_allocation / m_values.element->size) {
            refuse<std::length_error>(m_work.name(),
                                      "a halo of " + std::to_string(count) +
                                          " elements exceeds the largest allocation of device \"" +
                                          device.name + "\"");
        }
        operand copy = on_queue(m_work, part.queue_index, *m_values.element, count);
        for (index done = 0; done < count; first = 0) {
            const index length = std::min(count - done, m_values.size - first);
            m_must_wait = !start_transfer(m_work, m_values.slice(first, length), copy.from(done)) ||
                          m_must_wait;
            done += length;
        }
        return copy;
    }

    void start(const variant &own, const piece &part, const std::array<operand, 2> &halos,
               const arguments &bound) const
    {
        const built_kernel &kernel = own.kernels[part.queue_index];
        const grid_tile::extents &tile = own.tile->size;
        const index first_layer = part.begin / layer();
        const index layers = divide_up(part.end(), layer()) - first_layer;
        const index tiles_y = divide_up(m_grid[1], tile[1]);
        const index tiles_x = divide_up(m_grid[2], tile[2]);
        const index tiles = divide_up(layers, tile[0]) * tiles_y * tiles_x;
        const auto place_of = [](const operand &cells) {
            return cells.size != 0 ? locate_in_place(cells, 0) : location();
        };
        const location cells = locate_in_place(m_values, part.begin);
        const location before = place_of(halos[0]);
        const location after = place_of(halos[1]);
        const bool nontemporal = wants_nontemporal_stores(
            kernel.device->tuned, part.size * m_to.element->size, overlap::none);
        for (index done = 0; done < tiles; done += own.groups) {
            kernel.launch(
                m_work, "dc_stencil_grid", std::min(own.groups, tiles - done),
                make_arguments(m_grid[0], m_grid[1], m_grid[2], cl_uint(m_job.outside.form),
                               cl_uint(done), cl_uint(tiles_y), cl_uint(tiles_x), first_layer,
                               part.begin, part.size, cells.buffer, cells.offset, before.buffer,
                               before.offset, halos[0].size, after.buffer, after.offset,
                               halos[1].size, own.spill ? own.spill->get() : nullptr, nontemporal),
                bound);
        }
    }

    call &m_work;
    const stencil_job &m_job;
    std::size_t m_dimensions;
    grid_tile::extents m_grid;
    const operand &m_values;
    const operand &m_to;
    layout m_pieces;
    callable m_fill;
    bool m_must_wait = false;
};

BOOST_COMPUTE_DISTRIBUTED_DECL
void apply_grid_stencil(call &work, const stencil_job &job, const grid_shape &shape,
                        const operand &values, const operand &to)
{
    // Each work-item has a pointer for each row of a neighbourhood.
    if (const index widest = shape.dimensions == 3 ? 15 : 255; job.radius > widest) {
        refuse<std::length_error>(work.name(), "a grid of " + std::to_string(shape.dimensions) +
                                                   " dimensions takes a radius of up to " +
                                                   std::to_string(widest) + ", not " +
                                                   std::to_string(job.radius));
    }
    const operand apart = in_buffers_apart_from(work, values, to);
    // A subscript that depends on the elements is evaluated in a pass of its own first.
    for (const std::string &subscript : job.body.subscripts) {
        stencil_job distance{job.centre, type_of<index>(), job.body, job.radius, job.outside};
        distance.body.expression = "abs((long)" + subscript + ")";
        const operand distances =
            allocated(work, distance.made, ownership(work, {&apart}, apart.size));
        grid_stencil(work, distance, shape, apart, distances).run();
        check_reach(work, *fold<index>(work, distances, erase<index, index>(bc::max<index>())),
                    job.radius);
    }
    grid_stencil(work, job, shape, apart, to).run();
}

} // namespace boost::compute::distributed::detail

#endif
