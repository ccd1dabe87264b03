#pragma once

#include <QObject>
#include <QString>

#include <cstdint>
#include <optional>
#include <utility>
#include <variant>

namespace pg {

using Offset = std::int64_t;
using Count = std::int64_t;

/// Where something is. Parts that are unknown stay empty.
struct Location {
    QString file;
    Offset offset = -1;
    Count line = 0; ///< From 1, as is the column.
    Count column = 0;
    QString path;

    /// Such as "a.pbtxt:3:7, node[2].op" or "byte 18, node[2]".
    QString describe() const;
};

struct Error {
    enum class Kind : std::uint8_t {
        Io,        ///< The system could not read or write.
        Invalid,   ///< Input that is malformed or out of range.
        NotFound,  ///< A name or a path that matches nothing.
        Refused,   ///< Understood, but doing it would harm the data.
        Loss,      ///< Possible only by dropping data; the caller may ask and allow it.
        Limit,     ///< Past a stated limit.
        Cancelled, ///< Stopped on request; not a failure.
    };

    Kind kind = Kind::Invalid;
    QString message; ///< What is wrong and what to do, in whole sentences.
    Location where;

    static Error invalid(QString message) { return {Kind::Invalid, std::move(message), {}}; }
    static Error refused(QString message) { return {Kind::Refused, std::move(message), {}}; }
    static Error cancelled() { return {Kind::Cancelled, QObject::tr("Cancelled."), {}}; }

    /// The location, when there is one, then the message.
    QString describe() const;
};

/// A value, or the reason why there is none.
template <typename T>
class [[nodiscard]] Result {
public:
    Result(T value) : m_state(std::in_place_index<0>, std::move(value)) {}
    Result(Error error) : m_state(std::in_place_index<1>, std::move(error)) {}

    bool ok() const { return m_state.index() == 0; }
    explicit operator bool() const { return ok(); }
    const Error& error() const { return std::get<1>(m_state); }

    T& operator*() & { return std::get<0>(m_state); }
    const T& operator*() const& { return std::get<0>(m_state); }
    T operator*() && { return std::get<0>(std::move(m_state)); }
    T* operator->() { return &**this; }
    const T* operator->() const { return &**this; }

private:
    std::variant<T, Error> m_state;
};

/// Success, or the reason for failure. `return {};` is success.
class [[nodiscard]] Status {
public:
    Status() = default;
    Status(Error error) : m_state(std::move(error)) {}

    bool ok() const { return m_state.index() == 0; }
    explicit operator bool() const { return ok(); }
    const Error& error() const { return std::get<1>(m_state); }

private:
    std::variant<std::monostate, Error> m_state;
};

} // namespace pg

/// Returns the error of a failed Result or Status from the enclosing function.
#define PG_TRY(expression)                                                                                   \
    do {                                                                                                     \
        if (const auto& tried = (expression); !tried.ok())                                                   \
            return tried.error();                                                                            \
    } while (false)
