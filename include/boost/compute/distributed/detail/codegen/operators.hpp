// Distributed under the Boost Software License, Version 1.0.
// See LICENSE_1_0.txt or https://www.boost.org/LICENSE_1_0.txt

#ifndef BOOST_COMPUTE_DISTRIBUTED_DETAIL_CODEGEN_OPERATORS_HPP
#define BOOST_COMPUTE_DISTRIBUTED_DETAIL_CODEGEN_OPERATORS_HPP

#include <boost/compute/distributed/detail/core/config.hpp>
#include <boost/compute/distributed/detail/core/errors.hpp>
#include <boost/compute/distributed/detail/core/source.hpp>
#include <boost/compute/distributed/detail/operand/callable.hpp>

#include <algorithm>
#include <cctype>
#include <string>

namespace boost::compute::distributed::detail {

/// OpenCL C for whether `a` equals `b` in every part.
std::string equal_by_parts(const type &of, const std::string &a, const std::string &b);

/// OpenCL C for whether `a` comes before `b`; pairs and tuples compare lexicographically.
std::string less_by_parts(const type &of, const std::string &a, const std::string &b);

/// OpenCL C, and the type that the same expression has in C++.
struct typed_text
{
    std::string text;
    const type *of = nullptr;
    bool constant = false;
    /// OpenCL C compares vectors part by part, and gives a mask. For such a comparison, this is the
    /// text of the truth value that C++ would give.
    std::string truth = {};

    bool is(type::kind form) const { return of->form == form; }
};

/// `value` as a condition, which in OpenCL C may be neither a float nor a vector.
std::string condition(const typed_text &value);

/// Notes that `value` takes part in arithmetic on doubles.
void note_double(callable &target, const typed_text &value);

[[noreturn]] void refuse_complex(const std::string &what);

/// OpenCL C for what `a op b` gives in C++.
std::string binary_operator(callable &target, const typed_text &a, std::string_view op,
                            const typed_text &b);

/// The `truth` of `a op b`, whose text is `mask`; empty unless it compares vectors.
std::string truth_of(const std::string &mask, const typed_text &a, std::string_view op,
                     const typed_text &b);

typed_text unary_operator(const std::string &op, const typed_text &a, const type &result);

/// `test ? a : b`. A mask chooses between vectors part by part.
std::string choice(callable &target, const typed_text &test, const typed_text &a,
                   const typed_text &b, const type &result);

/// The bit, as in `callable::changes`, of the input that `place` is or is a part of.
unsigned input_bit(const typed_text &place);

} // namespace boost::compute::distributed::detail

#ifndef BOOST_COMPUTE_DISTRIBUTED_COMPILED
#include <boost/compute/distributed/detail/codegen/operators.ipp>
#endif

#endif
