// Distributed under the Boost Software License, Version 1.0.
// See LICENSE_1_0.txt or https://www.boost.org/LICENSE_1_0.txt

#ifndef BOOST_COMPUTE_DISTRIBUTED_DETAIL_CODEGEN_DIVISION_HPP
#define BOOST_COMPUTE_DISTRIBUTED_DETAIL_CODEGEN_DIVISION_HPP

#include <boost/compute/distributed/detail/operand/callable.hpp>

#include <cstdint>
#include <string>
#include <type_traits>

// A lambda's constants are arguments, so a kernel's compiler cannot avoid a division by one, and no
// CPU has that instruction for vectors of integers. The host therefore supplies a reciprocal, as in
// Granlund and Montgomery, "Division by invariant integers using multiplication" (1994).

namespace boost::compute::distributed::detail {

inline constexpr const char *integer_division = R"CL(
// Without `min`, Oclgrind's compiler would make of the magnitude an instruction that it cannot run.
#define DC_DIVISION(T, bits, high_half)                                                        \
    static __attribute__((always_inline))                                                      \
    T dc_divide##bits(T n, T d, T reciprocal, uint length, int is_signed, int wants_remainder) \
    {                                                                                          \
        const T sign = is_signed ? -((n ^ d) >> (bits - 1)) : 0;                               \
        const T magnitude = is_signed ? min(n, -n) : n;                                        \
        const T high = high_half;                                                              \
        const uint first_shift = length != 0;                                                  \
        T q = (high + ((magnitude - high) >> first_shift)) >> (length - first_shift);          \
        q = (q ^ sign) - sign;                                                                 \
        return wants_remainder ? n - q * d : q;                                                \
    }
// Intel's CPU compiler does not vectorise `mul_hi` here.
DC_DIVISION(uint, 32, (ulong)magnitude * reciprocal >> 32)
DC_DIVISION(ulong, 64, mul_hi(magnitude, reciprocal))
)CL";

/// The reciprocal of a divisor for words of some bits.
struct reciprocal
{
    reciprocal(std::uint64_t divisor, unsigned bits)
    {
        std::uint64_t power = 1;
        for (; power != 0 && power < divisor; power *= 2) {
            ++length;
        }
        std::uint64_t remainder = power - divisor;
        for (unsigned i = 0; i < bits; ++i) {
            const bool fits = remainder >= divisor - remainder;
            remainder = 2 * remainder - (fits ? divisor : 0);
            low_word = 2 * low_word + (fits ? 1 : 0);
        }
        ++low_word;
    }

    /// The bits of the divisor less one.
    std::uint32_t length = 0;
    /// The low word of 2^(bits + length) / divisor + 1.
    std::uint64_t low_word = 0;
};

/// OpenCL C for what `dividend / divisor`, or `%`, gives in C++ if `Common` is their common type.
/// `value` is the divisor's.
template<class Common>
std::string divided(callable &target, const std::string &dividend, const std::string &divisor,
                    Common value, bool wants_remainder)
{
    using word = std::make_unsigned_t<Common>;
    constexpr unsigned bits = 8 * sizeof(word);
    const reciprocal inverse(value > 0 ? word(value) : word(0) - word(value), bits);
    std::string text = "((" + type_of<Common>().name + ")";
    text += target.require("dc_integer_division", integer_division);
    text += "dc_divide" + std::to_string(bits) + "(" + dividend + ", " + divisor + ", ";
    text += target.add_value(word(inverse.low_word)) + ", ";
    text += target.add_value(inverse.length);
    return text + (std::is_signed_v<Common> ? ", 1" : ", 0") +
           (wants_remainder ? ", 1))" : ", 0))");
}

} // namespace boost::compute::distributed::detail

#endif
