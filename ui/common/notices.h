#pragma once

#include "proto/io/result.h"

#include <functional>
#include <vector>

namespace pg {

/// A message in the bar above a document, which stays until it is dismissed or replaced.
struct Notice {
    enum class Level : std::uint8_t { Info, Warning, Error };

    /// Pressing one dismisses the notice and then runs its function.
    struct Button {
        QString text;
        std::function<void()> run;
        bool leavesNotice = false; ///< For one whose dialog can be cancelled.
    };

    Level level = Level::Info;
    QString text; ///< Plain text.
    std::vector<Button> buttons;

    /// A notice replaces the one with the same key. One without a key also goes at the next edit.
    QString key;
};

/// The notices of one document, or of the window as a whole.
class Notices : public QObject {
    Q_OBJECT

public:
    void post(Notice notice);

    /// Says nothing for Error::Kind::Cancelled.
    void postError(const Error& error, std::vector<Notice::Button> buttons = {});

    void dismiss(const QString& key);

    /// Does what pressing a button of the notice with this key does. Pass copies, since the notice goes.
    void press(const QString& key, const Notice::Button& button);

    const std::vector<Notice>& all() const { return m_notices; }

Q_SIGNALS:
    void changed();

private:
    std::vector<Notice> m_notices;
};

} // namespace pg
