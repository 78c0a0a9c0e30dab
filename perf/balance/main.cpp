// Distributed under the Boost Software License, Version 1.0.
// See LICENSE_1_0.txt or https://www.boost.org/LICENSE_1_0.txt

// How well the library keeps links and devices busy. Each line is a ratio of two times in one run.

#include "links.hpp"
#include "shares.hpp"

#include <charconv>
#include <iostream>
#include <set>

namespace perf {
namespace {

const char *const usage =
    "usage: perf_balance [--log2_size=12..31] [--tune=NAME=VALUE,...]... [PART...]\n"
    "PART is copy, pinned, together, resident, sub_devices, contexts or large; the default is "
    "all.\n"
    "Each --tune repeats the first three with those settings on the GPU.\n";

struct options
{
    std::size_t size = std::size_t(1) << 28;
    std::vector<std::string> tunings;
    std::set<std::string> parts;

    bool wants(const char *part) const { return parts.empty() || parts.count(part) != 0; }
};

options parse(const std::vector<std::string> &words)
{
    const std::set<std::string> known = {"copy",        "pinned",   "together", "resident",
                                         "sub_devices", "contexts", "large"};
    options result;
    for (const std::string &word : words) {
        int bits = 0;
        const char *const end = word.data() + word.size();
        if (word.rfind("--log2_size=", 0) == 0 &&
            std::from_chars(word.data() + 12, end, bits).ptr == end && bits >= 12 && bits <= 31) {
            result.size = std::size_t(1) << bits;
        } else if (word.rfind("--tune=", 0) == 0) {
            result.tunings.push_back(word.substr(7));
        } else if (known.count(word) != 0) {
            result.parts.insert(word);
        } else {
            throw std::invalid_argument("does not know \"" + word + "\"\n" + usage);
        }
    }
    result.tunings.resize(std::max<std::size_t>(result.tunings.size(), 1));
    return result;
}

void run_on_gpu(const options &given, const bc::context &gpu_context,
                const bc::context &cpu_context)
{
    const dc::context contexts(std::vector<bc::context>{gpu_context, cpu_context});
    const dc::command_queue gpu(gpu_context), cpu(cpu_context), both(contexts);
    if (given.wants("copy") || given.wants("pinned") || given.wants("together")) {
        pageable_arrays pageable(given.size, {});
        pinned_arrays pinned(given.size, gpu);
        for (const std::string &tuning : given.tunings) {
            std::cout << (tuning.empty() ? "" : tuning + "\n") << std::flush;
            dc::detail::retune(gpu, tuning);
            if (given.wants("copy")) {
                race_copies(gpu, pageable, 5);
            }
            if (given.wants("pinned")) {
                race_pinned(gpu, pinned, 5);
            }
            if (given.wants("together")) {
                race_together(gpu, cpu, both, pageable, 15);
            }
        }
    }
    if (given.wants("resident")) {
        race_resident(gpu, both, given.size, 51);
    }
    if (given.wants("contexts")) {
        race_contexts("one GPU", {gpu.get_device(0), gpu.get_device(0)}, given.size, 51);
    }
    if (given.wants("large")) {
        race_large(gpu);
    }
}

void run_on_cpu(const options &given, const bc::device &cpu)
{
    const std::size_t cores = cpu.compute_units();
    if (cores < 8) {
        std::puts("skipped: the parts on sub-devices need a CPU of 8 cores");
        return;
    }
    if (given.wants("sub_devices")) {
        const std::vector<bc::device> eighths = cpu.partition_equally(cores / 8);
        for (const int count : {2, 4, 8}) {
            race_sub_devices(std::to_string(count) + " equal sub-devices",
                             {eighths.begin(), eighths.begin() + count}, given.size / 4096 * count,
                             5);
        }
        race_sub_devices("sub-devices of 1:3", cpu.partition_by_counts({cores / 4, cores / 4 * 3}),
                         given.size / 512, 5);
    }
    if (given.wants("contexts")) {
        race_contexts("half a CPU each", cpu.partition_by_counts({cores / 2, cores / 2}),
                      given.size, 51);
    }
}

} // namespace
} // namespace perf

int main(int argc, char **argv)
try {
    const perf::options given = perf::parse({argv + 1, argv + argc});
    const perf::dc::command_queue all = perf::dc::all_devices();
    perf::bc::context gpu, cpu;
    for (std::size_t i = all.size(); i-- != 0;) {
        (perf::dc::detail::is_cpu(all.get_device(i)) ? cpu : gpu) = all.get_context(i);
    }
    if (gpu.get() != nullptr && cpu.get() != nullptr) {
        perf::run_on_gpu(given, gpu, cpu);
    } else {
        std::puts("skipped: the parts with a GPU need one, and a CPU device beside it");
    }
    if (cpu.get() != nullptr) {
        perf::run_on_cpu(given, cpu.get_device());
    }
} catch (const std::exception &error) {
    std::cerr << "perf_balance: " << error.what() << '\n';
    return 1;
}
