// Distributed under the Boost Software License, Version 1.0.
// See LICENSE_1_0.txt or https://www.boost.org/LICENSE_1_0.txt

#ifndef BOOST_COMPUTE_DISTRIBUTED_PERF_PARTS_LAYER_ENTRY_HPP
#define BOOST_COMPUTE_DISTRIBUTED_PERF_PARTS_LAYER_ENTRY_HPP

// The entry points of an OpenCL layer. One file of the layer's library includes this.

// The dispatch table is complete only in the newest version.
#define CL_TARGET_OPENCL_VERSION 300
#include <CL/cl_layer.h>

#include <algorithm>
#include <cstring>

/// The functions of the next layer, or of the drivers.
static cl_icd_dispatch below;

/// The layer defines this, to put its own functions in the table.
static void fill_table(cl_icd_dispatch &ours);

// NOLINTBEGIN(misc-definitions-in-headers): only one file includes this header

cl_int CL_API_CALL clGetLayerInfo(cl_layer_info name, size_t room, void *value, size_t *size)
{
    constexpr cl_layer_api_version version = CL_LAYER_API_VERSION_100;
    if (name != CL_LAYER_API_VERSION || (value != nullptr && room < sizeof(version))) {
        return CL_INVALID_VALUE;
    }
    if (value != nullptr) {
        std::memcpy(value, &version, sizeof(version));
    }
    if (size != nullptr) {
        *size = sizeof(version);
    }
    return CL_SUCCESS;
}

cl_int CL_API_CALL clInitLayer(cl_uint entries, const cl_icd_dispatch *target, cl_uint *our_entries,
                               const cl_icd_dispatch **our_table)
{
    static cl_icd_dispatch ours;
    *our_entries = std::min<cl_uint>(entries, sizeof(below) / sizeof(void *));
    std::memcpy(&below, target, *our_entries * sizeof(void *));
    ours = below;
    fill_table(ours);
    *our_table = &ours;
    return CL_SUCCESS;
}

// NOLINTEND(misc-definitions-in-headers)

#endif
