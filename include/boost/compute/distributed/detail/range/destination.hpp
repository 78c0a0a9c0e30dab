// Distributed under the Boost Software License, Version 1.0.
// See LICENSE_1_0.txt or https://www.boost.org/LICENSE_1_0.txt

#ifndef BOOST_COMPUTE_DISTRIBUTED_DETAIL_RANGE_DESTINATION_HPP
#define BOOST_COMPUTE_DISTRIBUTED_DETAIL_RANGE_DESTINATION_HPP

#include <boost/compute/distributed/detail/range/alignment.hpp>

#include <memory>
#include <utility>

namespace boost::compute::distributed::detail {

/// An algorithm's output, whose size may not be known yet.
struct destination
{
    enum class kind
    {
        /// `data` is the user's memory, and its size is the room there is.
        given,
        /// `data` will be memory of the call's; until then its size is the room there is.
        buffered,
        /// `data` is a vector's old contents, and will be its new ones.
        replaced
    };

    kind form = kind::given;
    operand data;
    /// Tells apart the vectors that are `replaced`, which may have no memory yet.
    const void *vector = nullptr;
    /// Whether a `buffered` output will be on the devices, and not on the host.
    bool on_devices = false;

    destination(operand target, kind how = kind::given) : form(how), data(std::move(target)) {}

    /// An output for the call's own use, which takes any number of elements.
    static destination unsized(const type &element)
    {
        return {stored(element, std::make_shared<storage>(), 0), kind::replaced};
    }

    /// Throws unless `size` elements can be written.
    void check(const call &work, index size) const;

    /// Whether two outputs of up to `size` elements begin at the same place. They may share a
    /// buffer otherwise, as their lengths are not known yet.
    bool begins_like(const destination &other, index size) const;

    /// Lets `open` keep a vector's old buffers where they fit, unless one of `inputs` reads them.
    /// Those must be all that the call has yet to read.
    void recycle_unless_in(const operand_list &inputs);

    /// Makes `data` the `size` elements to write. `produced()` returns the layout in which they are
    /// computed.
    template<class Produced>
    void open(call &work, index size, const Produced &produced)
    {
        check(work, size);
        if (form == kind::given) {
            data = std::move(data).slice(0, size);
        } else if (form == kind::buffered && !on_devices) {
            data = host_temporary(work, *data.element, size);
        } else {
            allocate(work, vector_layout(work, produced()));
        }
    }

    /// Opens for one element per position of `inputs`.
    void open_like(call &work, const operand_list &inputs, index size);

private:
    void allocate(call &work, const layout &shares);

    bool m_recycles = false;
};

} // namespace boost::compute::distributed::detail

#ifndef BOOST_COMPUTE_DISTRIBUTED_COMPILED
#include <boost/compute/distributed/detail/range/destination.ipp>
#endif

#endif
