// Distributed under the Boost Software License, Version 1.0.
// See LICENSE_1_0.txt or https://www.boost.org/LICENSE_1_0.txt

// Lists the devices that dc::all_devices() takes, and how the library treats each.

#include <boost/compute/distributed.hpp>

#include <exception>
#include <iostream>
#include <string>
#include <vector>

namespace dc = boost::compute::distributed;

namespace {

std::string listed(const std::vector<std::string> &words)
{
    std::string text;
    for (const std::string &word : words) {
        text += (text.empty() ? "" : ", ") + word;
    }
    return text.empty() ? "none" : text;
}

} // namespace

int main(int argc, char **)
try {
    if (argc > 1) {
        std::cerr << "usage: devices\n";
        return 1;
    }

    const dc::command_queue q = dc::all_devices();
    const std::vector<dc::device_description> all = dc::describe_devices(q);
    for (std::size_t i = 0; i < all.size(); ++i) {
        const boost::compute::device &device = q.get_device(i);
        std::cout << i << ": " << all[i].name << "\n  platform  " << device.platform().name()
                  << ", driver " << device.driver_version() << "\n  size      "
                  << device.compute_units() << " compute units, "
                  << (device.global_memory_size() >> 20) << " MiB\n  kernels   "
                  << (all[i].kernels == dc::kernel_kind::gpu ? "gpu" : "cpu") << "\n  features  "
                  << listed(all[i].features) << "\n  quirks    " << listed(all[i].quirks)
                  << "\n  weight    " << all[i].weight << '\n';
    }
} catch (const std::exception &error) {
    std::cerr << "devices: " << error.what() << '\n';
    return 1;
}
