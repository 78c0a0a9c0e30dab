// Distributed under the Boost Software License, Version 1.0.
// See LICENSE_1_0.txt or https://www.boost.org/LICENSE_1_0.txt

#define BOOST_TEST_MODULE compute_distributed
#define BOOST_TEST_NO_MAIN
#define BOOST_TEST_ALTERNATIVE_INIT_API
#include <boost/test/included/unit_test.hpp>

// Exits with 77, which CTest reports as skipped, if nothing was checked.
int main(int argc, char **argv)
{
    namespace test = boost::unit_test;
    struct counter : test::test_observer
    {
        void assertion_result(test::assertion_result) override { ++assertions; }
        // Boost.Test 1.74 reads an uninitialised flag if an observer starts before its own.
        int priority() override { return 10; }
        long assertions = 0;
    };
    static counter seen;
    const auto start = [] {
        test::framework::register_observer(seen);
        return init_unit_test();
    };
    const int status = test::unit_test_main(start, argc, argv);
    return status == 0 && seen.assertions == 0 ? 77 : status;
}
