// Distributed under the Boost Software License, Version 1.0.
// See LICENSE_1_0.txt or https://www.boost.org/LICENSE_1_0.txt

#ifndef BOOST_COMPUTE_DISTRIBUTED_TEST_DOC_NAMES_HPP
#define BOOST_COMPUTE_DISTRIBUTED_TEST_DOC_NAMES_HPP

// One struct for each page that has code: the names that it leaves to its reader, and `run`, which
// the build defines from its blocks.

#include <boost/compute/distributed.hpp>

#if defined(MANUAL_HAS_MPI)
#include <mpi.h>
#endif

#include <cstddef>
#include <vector>

namespace manual {

namespace bc = boost::compute;
namespace dc = boost::compute::distributed;

struct tutorial
{
    void run();
};

struct migrating
{
    void run();
};

struct with_queue
{
    dc::command_queue q = dc::all_devices();
    std::size_t n = 1000;
};

struct algorithms : with_queue
{
    float alpha = 2;
    dc::vector<float> x{n, 1.0f, q}, y{x}, values{x}, u{x}, next{x}, totals{q}, slopes{q};
    dc::vector<int> keys{n, 7, q}, v{keys}, a{keys}, b{keys}, left{keys}, right{keys};
    dc::vector<int> wanted{keys}, labels{keys}, unique_keys{q}, both{q}, indices{q};

    void run();
};

struct architecture : with_queue
{
    void run();
};

struct async : with_queue
{
    dc::command_queue q1 = q, q2 = q.get_context();
    dc::vector<int> x{n, 1, q}, kept{q};
    std::vector<int> host = std::vector<int>(n, 2);
    bc::event my_event = q.get(0).enqueue_marker();

    void run();
};

struct containers : with_queue
{
    dc::vector<int> numbers{{5, 950, 5, 901}, q}, keys{numbers}, found{q};

    void run();
};

struct devices : with_queue
{
    dc::vector<float> v{n, q};

    static bc::kernel my_kernel_for(const bc::context &context)
    {
        const char *const source = R"(
            __kernel void number(__global float *v, ulong first, ulong offset)
            {
                v[first + get_global_id(0)] = offset + get_global_id(0);
            })";
        return {bc::program::build_with_source(source, context), "number"};
    }

    void run();
};

struct functions : with_queue
{
    dc::vector<int> kinds{{0, 2, 1}, q};
    dc::vector<float> taxes{q};
    std::vector<float> new_rates = {0.0f, 0.05f, 0.2f};

    void run();
};

struct iterating : with_queue
{
    void run();
};

struct shapes : with_queue
{
    void run();
};

struct views : with_queue
{
    dc::vector<int> ids{{3, 1, 2}, q};
    dc::vector<float> prices{{1.5f, 2.0f, 4.0f}, q}, amounts{prices};

    void run();
};

struct weights : with_queue
{
    bc::command_queue first_queue = q.get(0), second_queue{q.get_context(0), q.get_device(0)};
    bc::sqrt<float> my_function;

    void run();
};

#if defined(MANUAL_HAS_MPI)
struct mpi
{
    mpi() { MPI_Init(nullptr, nullptr); }
    ~mpi() { MPI_Finalize(); }

    std::size_t n = 1000;
    static std::vector<float> load_my_file() { return {3, 1, 2}; }

    void run();
};
#endif

} // namespace manual

#endif
