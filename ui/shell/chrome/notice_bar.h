#pragma once

#include "ui/common/notices.h"

#include <QPointer>
#include <QWidget>

namespace pg {

/// Shows the newest few notices of one source, and takes no room when there are none.
class NoticeBar : public QWidget {
    Q_OBJECT

public:
    explicit NoticeBar(QWidget* parent = nullptr);

    /// May be null.
    void setSource(Notices* notices);

private:
    void rebuild();
    QWidget* stripFor(const Notice& notice);

    QPointer<Notices> m_source;
};

} // namespace pg
