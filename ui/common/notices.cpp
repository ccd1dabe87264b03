#include "ui/common/notices.h"

namespace pg {

void Notices::post(Notice notice) {
    std::erase_if(m_notices, [&](const Notice& old) { return old.key == notice.key; });
    m_notices.push_back(std::move(notice));
    Q_EMIT changed();
}

void Notices::postError(const Error& error, std::vector<Notice::Button> buttons) {
    if (error.kind != Error::Kind::Cancelled)
        post({Notice::Level::Error, error.describe(), std::move(buttons), {}});
}

void Notices::dismiss(const QString& key) {
    if (std::erase_if(m_notices, [&](const Notice& notice) { return notice.key == key; }) > 0)
        Q_EMIT changed();
}

void Notices::press(const QString& key, const Notice::Button& button) {
    if (!button.leavesNotice)
        dismiss(key);
    if (button.run)
        button.run();
}

} // namespace pg
