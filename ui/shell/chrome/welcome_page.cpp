#include "ui/shell/chrome/welcome_page.h"

#include "ui/common/menu_text.h"
#include "ui/shell/files/recent_files.h"
#include "ui/shell/files/samples.h"
#include "ui/shell/workspace.h"

#include <QAction>
#include <QBoxLayout>
#include <QDir>
#include <QKeyEvent>
#include <QLabel>
#include <QPainter>
#include <QPushButton>
#include <QShortcut>

namespace pg {
namespace {

class DashedFrame : public QWidget {
protected:
    void paintEvent(QPaintEvent*) override {
        QPainter painter(this);
        painter.setRenderHint(QPainter::Antialiasing);
        painter.setPen(QPen(palette().color(QPalette::Dark), 1.5, Qt::DashLine));
        painter.setBrush(palette().window());
        painter.drawRoundedRect(QRectF(rect()).adjusted(1, 1, -1, -1), 10, 10);
    }
};

/// A name in the accent colour, followed by a muted remark.
class LinkButton : public QAbstractButton {
public:
    LinkButton(const QString& name, QString remark) : m_name(name), m_remark(std::move(remark)) {
        setText(QString(name).replace('&', "&&"));
        setAccessibleDescription(m_remark);
        setToolTip(plainToolTip(m_remark));
        setCursor(Qt::PointingHandCursor);
        setAttribute(Qt::WA_Hover);
    }

    QSize sizeHint() const override { return {fontMetrics().height() * 16, fontMetrics().height() * 7 / 4}; }

protected:
    void keyPressEvent(QKeyEvent* event) override {
        if (event->key() == Qt::Key_Return || event->key() == Qt::Key_Enter)
            click();
        else
            QAbstractButton::keyPressEvent(event);
    }

    void paintEvent(QPaintEvent*) override {
        QPainter painter(this);
        if (underMouse() || hasFocus())
            painter.fillRect(rect(), toneBackground(Tone::Accent, palette()));
        QRect area = rect().adjusted(6, 0, -6, 0);
        for (const auto& [text, tone] : {std::pair(m_name, Tone::Accent), std::pair(m_remark, Tone::Muted)}) {
            const QString shown = fontMetrics().elidedText(text, Qt::ElideMiddle, area.width());
            painter.setPen(toneColor(tone, palette()));
            painter.drawText(area, Qt::AlignVCenter, shown);
            area.setLeft(area.left() + fontMetrics().horizontalAdvance(shown) + 12);
        }
    }

private:
    QString m_name;
    QString m_remark;
};

QLabel* welcomeHeading(const QString& text, qreal scale) {
    QLabel* label = plainLabel(text);
    QFont font = label->font();
    font.setPointSizeF(font.pointSizeF() * scale);
    font.setWeight(QFont::DemiBold);
    label->setFont(font);
    label->setContentsMargins(6, 0, 6, 6);
    return label;
}

QVBoxLayout* linkColumn(const QString& heading) {
    auto* column = new QVBoxLayout;
    column->setSpacing(0);
    column->setAlignment(Qt::AlignTop);
    column->addWidget(welcomeHeading(heading, 1));
    return column;
}

} // namespace

WelcomePage::WelcomePage(Workspace& workspace, QWidget* parent) : QWidget(parent), m_workspace(workspace) {
    setObjectName("welcome");
    setBackgroundRole(QPalette::Base);
    setAutoFillBackground(true);

    auto* lists = new QHBoxLayout;
    lists->setSpacing(24);
    lists->addLayout(recentColumn(), 1);
    lists->addLayout(samplesColumn(), 1);

    auto* content = new QWidget;
    content->setMaximumWidth(fontMetrics().height() * 56);
    auto* column = new QVBoxLayout(content);
    column->setSpacing(24);
    column->addStretch(2);
    column->addWidget(dropTarget());
    column->addLayout(lists);
    column->addStretch(3);
    const auto keysOf = [&](const char* id) {
        return workspace.action(id)->shortcut().toString(QKeySequence::NativeText);
    };
    column->addWidget(hintLabel(tr("%1 finds any command. %2 lists the shortcuts.")
                                    .arg(keysOf("view.commands"), keysOf("help.shortcuts"))));

    // With no document to paste into, there is only one thing that Paste can mean.
    connect(new QShortcut(QKeySequence::Paste, this), &QShortcut::activated,
            workspace.action("file.pasteAsNew"), &QAction::trigger, Qt::QueuedConnection);
    (new QHBoxLayout(this))->addWidget(content);
}

QWidget* WelcomePage::dropTarget() {
    auto* buttons = new QHBoxLayout;
    buttons->addStretch();
    for (const char* id : {"file.open", "file.openFolder", "file.pasteAsNew", "file.new"}) {
        if (QAction* action = m_workspace.action(id)) {
            auto* button = new QPushButton(action->icon(), withoutMnemonic(action->text()));
            button->setAutoDefault(true);
            button->setToolTip(action->shortcut().toString(QKeySequence::NativeText));
            connect(button, &QPushButton::clicked, action, &QAction::trigger, Qt::QueuedConnection);
            buttons->addWidget(button);
        }
    }
    buttons->addStretch();

    auto* frame = new DashedFrame;
    auto* column = new QVBoxLayout(frame);
    column->setContentsMargins(24, 40, 24, 40);
    column->setSpacing(6);
    column->addWidget(welcomeHeading(tr("Drop a protobuf file here"), 1.7), 0, Qt::AlignHCenter);
    column->addWidget(
        hintLabel(tr("Binary, text, JSON, a record stream or a model folder, with or without its schema.")));
    column->addLayout(buttons);
    return frame;
}

QLayout* WelcomePage::recentColumn() {
    QVBoxLayout* column = linkColumn(tr("Recent"));
    const QStringList paths = recentFiles().mid(0, 7);
    for (const QString& path : paths) {
        const QFileInfo file(path);
        auto* link = new LinkButton(file.fileName(), QDir::toNativeSeparators(file.path()));
        connect(link, &QAbstractButton::clicked, this, [this, path] { m_workspace.open({path}); });
        column->addWidget(link);
    }
    if (paths.isEmpty()) {
        QLabel* none = hintLabel(tr("The files that you open will be listed here."));
        none->setAlignment(Qt::AlignLeft);
        none->setMargin(6);
        column->addWidget(none);
    }
    return column;
}

QLayout* WelcomePage::samplesColumn() {
    QVBoxLayout* column = linkColumn(tr("Samples"));
    for (const Sample& sample : samples()) {
        auto* link = new LinkButton(sample.title, sample.description);
        connect(link, &QAbstractButton::clicked, this, [this, sample] { openSample(m_workspace, sample); });
        column->addWidget(link);
    }
    return column;
}

} // namespace pg
