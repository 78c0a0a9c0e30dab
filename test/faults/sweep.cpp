// Distributed under the Boost Software License, Version 1.0.
// See LICENSE_1_0.txt or https://www.boost.org/LICENSE_1_0.txt

#include "sweep.hpp"
#include "layer.hpp"

#include <numeric>

namespace faults {

namespace {

using layer::fault;

constexpr std::size_t operand_size = 1201;

std::vector<int> numbers(int factor, int divisor)
{
    std::vector<int> all(operand_size);
    for (std::size_t i = 0; i < operand_size; ++i) {
        all[i] = int(i * factor % operand_size) / divisor;
    }
    return all;
}

std::vector<double> rising_weights(const dc::command_queue &queue)
{
    std::vector<double> weights(queue.size());
    std::iota(weights.begin(), weights.end(), 1);
    return weights;
}

const char *name_of(fault kind)
{
    constexpr const char *names[] = {"allocation", "build",    "creation", "argument",
                                     "launch",     "transfer", "flush",    "execution"};
    return names[static_cast<int>(kind)];
}

/// One scenario with one kernel family.
class trial
{
public:
    trial(const scenario &plan, dc::kernel_kind family) : m_plan(plan), m_family(family)
    {
        // These rigs never meet a fault.
        static const auto *const sound =
            new std::vector<rig>{new_rig(dc::kernel_kind::cpu), new_rig(dc::kernel_kind::gpu)};
        const rig &q = (*sound)[family == dc::kernel_kind::cpu ? 0 : 1];
        m_before = plan.make(q)->look(q);
        const std::unique_ptr<operands> state = plan.make(q);
        plan.act(*state, q);
        m_after = state->look(q);
        BOOST_TEST((m_after != m_before), "the scenario has an effect");
    }

    void run() const
    {
        const rig q = m_plan.make_rig(m_family, m_plan.tuning);
        BOOST_TEST_CONTEXT("rig: " << q.name)
        {
            // What was built stays built, so the second build of each try is a new one.
            long builds = 0;
            while (survives(q, fault::build, builds == 0 ? 1 : 2)) {
                ++builds;
            }
            BOOST_TEST_MESSAGE(m_plan.name << ": " << builds << " faults of build");

            long commands = 0;
            for (const fault kind : {fault::allocation, fault::launch, fault::transfer,
                                     fault::execution, fault::flush, fault::argument}) {
                const long count = sweep_kind(q, kind);
                commands += kind == fault::execution ? count : 0;
                BOOST_TEST_MESSAGE(m_plan.name << ": " << count << " faults of " << name_of(kind));
            }
            BOOST_TEST(commands > 0);
        }
    }

private:
    /// A launch has dozens of arguments, so the steps through those grow. In CI, so do those
    /// through the hundreds of commands of a sort. Returns the number of faults.
    long sweep_kind(const rig &q, fault kind) const
    {
        const bool every = kind == fault::allocation || (long_form() && kind != fault::argument);
        const long unbroken = kind == fault::argument || kind == fault::flush ? 1 : 8;
        long count = 0;
        for (long nth = 1; survives(q, kind, nth); ++count) {
            nth += every ? 1 : 1 + nth / unbroken;
        }
        return count;
    }

    /// Returns whether the call got as far as the fault.
    bool survives(const rig &q, fault kind, long nth) const
    {
        BOOST_TEST_INFO_SCOPE(name_of(kind) << " number " << nth);
        const std::unique_ptr<operands> state = m_plan.make(q);
        if (kind == fault::allocation) {
            q.get_queue().trim();
        }

        boost::optional<dc::device_error> error;
        layer::arm(kind, nth);
        try {
            m_plan.act(*state, q);
        } catch (const dc::device_error &thrown) {
            error = thrown;
        }
        const layer::strike struck = layer::disarm();
        BOOST_TEST(error.has_value() == !struck.device.empty());
        if (!error) {
            BOOST_TEST((state->look(q) == m_after), "the result is right");
            return !struck.device.empty();
        }

        BOOST_TEST(error->error_code() == struck.code);
        BOOST_TEST(says({"boost::compute::distributed::", '"' + struck.device + '"',
                         bc::opencl_error::to_string(struck.code)})(*error),
                   error->what());

        const bool before_start = kind == fault::allocation || kind == fault::build;
        const bool keeps_all = m_plan.promise == keeps::always ||
                               (before_start && m_plan.promise == keeps::if_memory_or_build_fails);
        const snapshot left = state->look(q);
        for (const auto &[name, elements] : m_before) {
            if (keeps_all || elements == m_after.at(name)) {
                BOOST_TEST((left.at(name) == elements), name << " is intact: " << error->what());
            }
        }

        // A second try would build everything, and so end the sweep of builds; its last try is one.
        if (kind == fault::allocation) {
            const std::unique_ptr<operands> anew = keeps_all ? nullptr : m_plan.make(q);
            operands &again = keeps_all ? *state : *anew;
            m_plan.act(again, q);
            BOOST_TEST((again.look(q) == m_after), "a second try is right");
        }
        return true;
    }

    const scenario &m_plan;
    dc::kernel_kind m_family;
    snapshot m_before;
    snapshot m_after;
};

} // namespace

operands::operands(const rig &q)
    : host(random_values(operand_size)), values(random_values(operand_size, -1000, 1000, 2), q),
      skewed(numbers(77, 1), q, rising_weights), keys(numbers(1, 170), q)
{}

snapshot operands::look(const rig &q) const
{
    return {{"host", host},
            {"values", to_host(values, q)},
            {"skewed", to_host(skewed, q)},
            {"keys", to_host(keys, q)},
            {"results", results}};
}

void sweep(const scenario &plan)
{
    BOOST_TEST_INFO_SCOPE("scenario: " << plan.name);
    for (const dc::kernel_kind family : {dc::kernel_kind::cpu, dc::kernel_kind::gpu}) {
        const trial each(plan, family);
        const long references = layer::references();
        const long abandoned = layer::abandoned_commands();
        each.run();
        BOOST_TEST(layer::references() == references);
        BOOST_TEST(layer::abandoned_commands() == abandoned);
        if (plan.has_container && !long_form()) {
            break;
        }
    }
}

boost::test_tools::assertion_result with_layer(boost::unit_test::test_unit_id)
{
    // The loader reads its layers when it is first asked for the platforms.
    test_device();
    boost::test_tools::assertion_result result(layer::is_loaded());
    result.message() << "OPENCL_LAYERS does not name the layer, or the OpenCL loader has no layers";
    return result;
}

} // namespace faults
