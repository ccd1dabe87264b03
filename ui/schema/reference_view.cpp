#include "ui/schema/reference_view.h"

#include "proto/schema/reference/comments.h"
#include "proto/schema/reference/declaration.h"
#include "ui/common/look.h"

#include <QEvent>
#include <QRegularExpression>

namespace pg {
namespace {

// Rich text is laid out on the GUI thread, so a page has a budget of rows.
constexpr int mostReferenceRows = 1500;
constexpr int mostRowsOfFullPackage = 400;
constexpr std::size_t mostUsesShown = 100;

QString escapedName(std::string_view name) {
    return QString::fromUtf8(name.data(), std::ssize(name)).toHtmlEscaped();
}

int memberCountOf(const Definition& definition) {
    return definition.message ? definition.message->field_count() : definition.enumeration->value_count();
}

/// Writes a page as HTML, in which everything from a schema is escaped. A link's address is its index in
/// `links`.
class ReferenceWriter {
public:
    ReferenceWriter(const ReferencePage& page, std::vector<Definition>& links)
        : m_page(page), m_links(links) {}

    QString write() {
        if (!m_page.package.isEmpty())
            m_html += "<h2>" + m_page.package.toHtmlEscaped() + "</h2>";
        if (m_page.field)
            writeLeadingField(*m_page.field);
        int rows = 0;
        for (const Definition& definition : m_page.definitions)
            rows += 3 + memberCountOf(definition);
        if (m_page.definitions.size() > 1 && rows > mostRowsOfFullPackage) {
            writeIndex();
        } else {
            for (const Definition& definition : m_page.definitions)
                writeDefinition(definition);
        }
        return m_html;
    }

private:
    static QString span(const char* style, const QString& html) {
        return QStringLiteral("<span class=%1>").arg(style) + html + "</span>";
    }

    QString link(const Definition& target, const QString& html) {
        if (!target)
            return span("keyword", html);
        m_links.push_back(target);
        return QStringLiteral("<a href='%1'>").arg(m_links.size() - 1) + html + "</a>";
    }

    /// Comments are wrapped for a code editor; only blank lines, lists and indented lines keep their breaks.
    void writeComment(const QString& comment, const char* style) {
        static const QRegularExpression wrap(R"((?<=\S)\n(?![\s*-]|\d+[.)]))");
        if (!comment.isEmpty())
            m_html += QStringLiteral("<p class=%1>").arg(style) +
                      QString(comment).replace(wrap, " ").toHtmlEscaped() + "</p>";
    }

    void writeRest(qsizetype count) {
        if (count > 0)
            m_html +=
                "<p class=row>" + span("muted", QObject::tr("…and %1 more").arg(formatCount(count))) + "</p>";
    }

    void writeIndex() {
        const qsizetype shown = std::min<qsizetype>(std::ssize(m_page.definitions), mostRowsOfFullPackage);
        for (const Definition& definition : std::span(m_page.definitions).first(shown)) {
            m_html +=
                "<p class=row><code>" + link(definition, definition.name().toHtmlEscaped()) + "</code></p>";
            writeComment(definition.comment().section("\n\n", 0, 0), "note");
        }
        writeRest(std::ssize(m_page.definitions) - shown);
    }

    void writeLeadingField(const pb::FieldDescriptor& field) {
        const Definition owner{field.containing_type()};
        const QString role =
            field.is_extension() ? QObject::tr("Extension of %1") : QObject::tr("Field of %1");
        m_html +=
            "<p class=about>" + span("muted", role.arg(link(owner, owner.name().toHtmlEscaped()))) + "</p>";
        writeField(field);
        m_html += "<hr>";
    }

    void writeDefinition(const Definition& definition) {
        m_html += "<h3>" + span("kind", definition.message ? "message " : "enum ") +
                  definition.name().toHtmlEscaped() + "</h3>";
        QStringList origin{definition.package().toHtmlEscaped(), escapedName(definition.file().name())};
        origin.removeAll({});
        m_html += "<p class=about>" + span("muted", origin.join(" · ")) + "</p>";
        writeComment(definition.comment(), "about");
        writeUses(definition);

        const int shown = std::min(memberCountOf(definition), mostReferenceRows);
        for (int i = 0; i < shown; ++i) {
            if (definition.message)
                writeField(*definition.message->field(i));
            else
                writeValue(*definition.enumeration->value(i));
        }
        writeRest(memberCountOf(definition) - shown);
        if (definition.message)
            writeExtensions(*definition.message);
    }

    void writeExtensions(const pb::Descriptor& message) {
        const auto extensions = m_page.schemas->extensionsOf(message);
        if (extensions.empty())
            return;
        m_html += "<p class=row>" + span("muted", QObject::tr("Extensions")) + "</p>";
        const qsizetype shown = std::min<qsizetype>(std::ssize(extensions), mostRowsOfFullPackage);
        for (const pb::FieldDescriptor* extension : extensions.first(shown))
            writeField(*extension);
        writeRest(std::ssize(extensions) - shown);
    }

    void writeUses(const Definition& definition) {
        QStringList holders;
        std::vector<const pb::Descriptor*> listed;
        for (const pb::FieldDescriptor* field : usesOf(definition, m_page.schemas->pools())) {
            const Definition holder{field->containing_type()};
            if (std::ranges::find(listed, holder.message) != listed.end())
                continue;
            if (listed.size() == mostUsesShown) {
                holders << "…";
                break;
            }
            listed.push_back(holder.message);
            holders << link(holder,
                            (holder.package() == definition.package() ? holder.name() : holder.fullName())
                                .toHtmlEscaped());
        }
        if (!holders.isEmpty())
            m_html += "<p class=about>" + span("muted", QObject::tr("Used in:")) + ' ' + holders.join(", ") +
                      "</p>";
    }

    void writeField(const pb::FieldDescriptor& field) {
        const FieldDeclaration parts = declarationOf(field);
        QString row = parts.label.empty() ? QString() : span("muted", escapedName(parts.label)) + ' ';
        row += link(Definition::ofValuesIn(field), escapedName(parts.type)) + " <b>" +
               escapedName(field.is_extension() ? field.full_name() : field.name()) +
               "</b> = " + span("number", QString::number(field.number()));
        for (const std::string& option : parts.options)
            row += ' ' + span("muted", '[' + escapedName(option) + ']');
        if (const pb::OneofDescriptor* oneof = field.real_containing_oneof())
            row += ' ' + span("muted", "(oneof&nbsp;" + escapedName(oneof->name()) + ')');
        m_html += "<p class=row><code>" + row + "</code></p>";
        writeComment(commentOf(&field), "note");
    }

    void writeValue(const pb::EnumValueDescriptor& value) {
        m_html += "<p class=row><code><b>" + escapedName(value.name()) +
                  "</b> = " + span("number", QString::number(value.number())) + "</code></p>";
        writeComment(commentOf(&value), "note");
    }

    const ReferencePage& m_page;
    std::vector<Definition>& m_links;
    QString m_html;
};

QString referenceStyleFor(const QPalette& palette) {
    const auto colour = [&](Tone tone) { return toneColor(tone, palette).name(); };
    return QStringLiteral(
               "h2 { margin: 0 } h3 { margin: 14px 0 0 0 } code { font-family: '%1' }"
               "a { color: %2; text-decoration: none } .muted { color: %3 }"
               ".kind { color: %3; font-weight: normal } .keyword { color: %4 } .number { color: %5 }"
               "p.row { margin: 8px 0 0 0 } p.about { margin: 4px 0 0 0; white-space: pre-wrap }"
               "p.note { margin: 1px 0 0 18px; white-space: pre-wrap }")
        .arg(codeFont().family(), colour(Tone::Accent), colour(Tone::Muted), colour(Tone::Keyword),
             colour(Tone::Number));
}

} // namespace

ReferenceView::ReferenceView(QWidget* parent) : QTextBrowser(parent) {
    setAccessibleName(tr("Schema reference"));
    setOpenLinks(false);
    document()->setDocumentMargin(12);
    connect(this, &QTextBrowser::anchorClicked, this, [this](const QUrl& url) {
        if (const std::size_t index = url.toString().toULongLong(); index < m_links.size())
            Q_EMIT linkChosen(m_links[index]);
    });
}

void ReferenceView::showPage(ReferencePage page) {
    if (page == m_page)
        return;
    m_page = std::move(page);
    layOutPage();
}

void ReferenceView::layOutPage() {
    m_links.clear();
    document()->setDefaultStyleSheet(referenceStyleFor(palette()));
    setHtml(ReferenceWriter(m_page, m_links).write());
}

void ReferenceView::changeEvent(QEvent* event) {
    QTextBrowser::changeEvent(event);
    if (event->type() == QEvent::PaletteChange || event->type() == QEvent::FontChange)
        layOutPage();
}

} // namespace pg
