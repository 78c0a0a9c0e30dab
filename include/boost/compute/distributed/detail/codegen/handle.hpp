// Distributed under the Boost Software License, Version 1.0.
// See LICENSE_1_0.txt or https://www.boost.org/LICENSE_1_0.txt

#ifndef BOOST_COMPUTE_DISTRIBUTED_DETAIL_CODEGEN_HANDLE_HPP
#define BOOST_COMPUTE_DISTRIBUTED_DETAIL_CODEGEN_HANDLE_HPP

#include <boost/compute/distributed/detail/codegen/function.hpp>

#include <memory>
#include <string>
#include <utility>
#include <vector>

// How a kernel sees a concurrent container: as a struct that points to its device's shard, with
// overloaded functions. A struct converts to nothing, so the first argument picks the overload.

namespace boost::compute::distributed::concurrent {
template<class T>
class atomic;
class bitset;
template<class T>
class deque;
class mutex_array;
template<class T>
class queue;
template<class T>
class stack;
template<class Key, class T>
class unordered_map;
template<class Key>
class unordered_set;
template<class T>
class vector;
} // namespace boost::compute::distributed::concurrent

namespace boost::compute::distributed::detail {

struct handle
{
    /// Handles with different sources have different names.
    std::string name;
    std::string source;
    std::vector<const type *> types;
};

/// Makes a handle from texts in which `DC_SELF` is its type. The macros of `settings` and of the
/// texts are undefined at its end, so that several handles can be in one program. `common` has an
/// include guard of its own.
handle make_handle(const std::string &kind, const char *common, const std::string &settings,
                   const std::vector<const char *> &texts, std::vector<const type *> types);

/// Adds a handle on `shards` to a function, and returns the text of its value.
std::string add_handle(callable &target, const handle &form, std::shared_ptr<sharded> shards,
                       bool writable);

/// The handle and its types for a program of the user's, in which it is called `alias`.
std::string standalone_source(const handle &form, const std::string &alias);

/// Writes a user's functions into a handle's text. What they captured goes into each shard.
class embedded_functions
{
public:
    /// The constants begin at byte `first` of a shard.
    embedded_functions(index first, std::vector<const type *> types)
        : m_first(first), m_types(std::move(types))
    {}

    /// The expression of `function`, for a handle `self` and inputs `x0`, `x1` and so on.
    std::string add(const char *operation, const callable &function);

    std::string source() const;
    const bytes &constants() const { return m_constants; }
    const std::vector<const type *> &types() const { return m_types; }

private:
    /// Two containers may have different functions of one name, so each gets a name of its own.
    std::string add_definition(const callable::definition &function);

    index m_first;
    std::vector<const type *> m_types;
    std::string m_source;
    bytes m_constants;
    std::size_t m_functions = 0;
};

/// Statements that mix each scalar of `value` into `h` by the function `mix`, so that padding and
/// the sign of a zero make no difference. `of` is null for the built-in type `name`.
std::string hash_by_parts(const type *of, const std::string &name, const std::string &value,
                          const char *mix);

struct handle_name
{
    static const char *value() { return unnamed_handle.data(); }
};

} // namespace boost::compute::distributed::detail

// BOOST_COMPUTE_CLOSURE declares its captures with these names.
namespace boost::compute::detail {

template<class T>
struct type_name_trait<distributed::concurrent::atomic<T>> : distributed::detail::handle_name
{};

template<>
struct type_name_trait<distributed::concurrent::bitset> : distributed::detail::handle_name
{};

template<class T>
struct type_name_trait<distributed::concurrent::deque<T>> : distributed::detail::handle_name
{};

template<>
struct type_name_trait<distributed::concurrent::mutex_array> : distributed::detail::handle_name
{};

template<class T>
struct type_name_trait<distributed::concurrent::queue<T>> : distributed::detail::handle_name
{};

template<class T>
struct type_name_trait<distributed::concurrent::stack<T>> : distributed::detail::handle_name
{};

template<class Key, class T>
struct type_name_trait<distributed::concurrent::unordered_map<Key, T>>
    : distributed::detail::handle_name
{};

template<class Key>
struct type_name_trait<distributed::concurrent::unordered_set<Key>>
    : distributed::detail::handle_name
{};

template<class T>
struct type_name_trait<distributed::concurrent::vector<T>> : distributed::detail::handle_name
{};

} // namespace boost::compute::detail

#ifndef BOOST_COMPUTE_DISTRIBUTED_COMPILED
#include <boost/compute/distributed/detail/codegen/handle.ipp>
#endif

#endif
