#include "proto/schema/reference/proto_printer.h"

#include "proto/schema/loading/schema_file.h"
#include "proto/schema/reference/comments.h"
#include "proto/schema/reference/declaration.h"

#include <QByteArray>

#include <deque>

namespace pg {
namespace {

std::string joinedByCommas(const std::vector<std::string>& items) {
    std::string text;
    for (const std::string& item : items)
        text += (text.empty() ? "" : ", ") + item;
    return text;
}

std::string bracketed(const std::vector<std::string>& options) {
    return options.empty() ? "" : " [" + joinedByCommas(options) + ']';
}

std::string spelledRange(int first, int last, int most) {
    if (first == last)
        return std::to_string(first);
    return std::to_string(first) + " to " + (last == most ? "max" : std::to_string(last));
}

std::string visibilityOf(const pb::Message& definition) {
    const std::string visibility = enumValueIfAny(definition, "visibility");
    if (visibility == "VISIBILITY_EXPORT")
        return "export ";
    return visibility == "VISIBILITY_LOCAL" ? "local " : "";
}

/// What is left to print of a file or a message. A map or a group declares a message as a side effect, so the
/// other messages are printed between those fields, in the places that keep their order.
struct PendingDefinitions {
    std::deque<const pb::Descriptor*> messages;
    std::deque<const pb::FieldDescriptor*> extensions;

    explicit PendingDefinitions(const pb::FileDescriptor& file) {
        for (int i = 0; i < file.message_type_count(); ++i)
            messages.push_back(file.message_type(i));
        addExtensionsOf(file);
    }

    explicit PendingDefinitions(const pb::Descriptor& message) {
        for (int i = 0; i < message.nested_type_count(); ++i)
            messages.push_back(message.nested_type(i));
        addExtensionsOf(message);
    }

    template <typename Scope>
    void addExtensionsOf(const Scope& scope) {
        for (int i = 0; i < scope.extension_count(); ++i)
            extensions.push_back(scope.extension(i));
    }
};

class ProtoPrinter {
public:
    explicit ProtoPrinter(const pb::FileDescriptor& file) : m_file(file) { file.CopyTo(&m_proto); }

    std::string print() {
        printHeading();
        for (int i = 0; i < m_file.enum_type_count(); ++i)
            printEnum(*m_file.enum_type(i));
        PendingDefinitions pending(m_file);
        printUpTo(nullptr, pending);
        for (int i = 0; i < m_file.service_count(); ++i)
            printService(*m_file.service(i), m_proto.service(i));
        return std::move(m_text);
    }

private:
    void line(const std::string& text) {
        if (std::exchange(m_wantsGap, false) && !m_text.ends_with("{\n") && text != "}")
            m_text += '\n';
        m_text += std::string(2 * m_depth, ' ') + text + '\n';
    }

    void open(const std::string& heading) {
        line(heading + " {");
        ++m_depth;
    }

    void close() {
        --m_depth;
        line("}");
        m_wantsGap = true;
    }

    template <typename Definition>
    void printComment(const Definition& definition) {
        if (const QString comment = commentOf(&definition); !comment.isEmpty()) {
            for (const QString& text : comment.split('\n'))
                line(text.isEmpty() ? "//" : "// " + text.toStdString());
        }
    }

    void printOptions(const pb::Message& options) {
        for (const std::string& option : spelledOptions(options, m_file))
            line("option " + option + ';');
    }

    void printHeading() {
        if (const std::string edition = enumValueIfAny(m_proto, "edition"); !edition.empty())
            line("edition = " + quotedText(edition.substr(edition.find('_') + 1)) + ';');
        else
            line("syntax = " + quotedText(m_proto.has_syntax() ? m_proto.syntax() : "proto2") + ';');
        m_wantsGap = true;
        if (!m_proto.package().empty())
            line("package " + m_proto.package() + ';');
        m_wantsGap = true;
        int index = 0;
        for (const std::string& name : importsOf(m_proto))
            line("import " + importKind(index++) + quotedText(name) + ';');
        m_wantsGap = true;
        printOptions(m_proto.options());
    }

    std::string importKind(int index) const {
        if (std::ranges::count(m_proto.public_dependency(), index) > 0)
            return "public ";
        if (std::ranges::count(m_proto.weak_dependency(), index) > 0)
            return "weak ";
        return index >= m_proto.dependency_size() ? "option " : "";
    }

    /// `endExcess` is 1 where a range's end is exclusive.
    template <typename Proto>
    void printReserved(const Proto& proto, int endExcess, int most) {
        std::vector<std::string> numbers;
        for (const auto& range : proto.reserved_range())
            numbers.push_back(spelledRange(range.start(), range.end() - endExcess, most));
        std::vector<std::string> names;
        for (const std::string& name : proto.reserved_name())
            names.push_back(m_proto.syntax() == "editions" ? name : quotedText(name));
        for (const std::vector<std::string>& items : {numbers, names}) {
            if (!items.empty())
                line("reserved " + joinedByCommas(items) + ';');
        }
    }

    void printEnum(const pb::EnumDescriptor& enumeration) {
        pb::EnumDescriptorProto proto;
        enumeration.CopyTo(&proto);
        m_wantsGap = true;
        printComment(enumeration);
        open(visibilityOf(proto) + "enum " + proto.name());
        printOptions(proto.options());
        for (int i = 0; i < proto.value_size(); ++i) {
            const pb::EnumValueDescriptorProto& value = proto.value(i);
            printComment(*enumeration.value(i));
            line(value.name() + " = " + std::to_string(value.number()) +
                 bracketed(spelledOptions(value.options(), m_file)) + ';');
        }
        printReserved(proto, 0, std::numeric_limits<int>::max());
        close();
    }

    void printMessage(const pb::Descriptor& message) {
        pb::DescriptorProto proto;
        message.CopyTo(&proto);
        m_wantsGap = true;
        printComment(message);
        open(visibilityOf(proto) + "message " + proto.name());
        printBody(message, proto);
        close();
    }

    void printBody(const pb::Descriptor& message, const pb::DescriptorProto& proto) {
        printOptions(proto.options());
        for (int i = 0; i < message.enum_type_count(); ++i)
            printEnum(*message.enum_type(i));
        PendingDefinitions pending(message);
        for (int i = 0; i < message.field_count();)
            i += printFieldOrOneof(*message.field(i), proto, pending);
        printUpTo(nullptr, pending);

        const int most = proto.options().message_set_wire_format() ? std::numeric_limits<int>::max() - 1
                                                                   : pb::FieldDescriptor::kMaxNumber;
        for (const auto& range : proto.extension_range())
            line("extensions " + spelledRange(range.start(), range.end() - 1, most) +
                 bracketed(spelledOptions(range.options(), m_file)) + ';');
        printReserved(proto, 1, most);
    }

    /// Returns the number of fields printed.
    int printFieldOrOneof(const pb::FieldDescriptor& field, const pb::DescriptorProto& owner,
                          PendingDefinitions& pending) {
        const pb::OneofDescriptor* oneof = field.real_containing_oneof();
        const int count = oneof ? oneof->field_count() : 1;
        const auto member = [&](int i) -> const pb::FieldDescriptor& {
            return oneof ? *oneof->field(i) : field;
        };
        for (int i = 0; i < count; ++i) {
            if (const pb::Descriptor* declared = messageDeclaredBy(member(i)))
                printUpTo(declared, pending);
        }
        if (oneof) {
            open("oneof " + std::string(oneof->name()));
            printOptions(owner.oneof_decl(oneof->index()).options());
        }
        for (int i = 0; i < count; ++i)
            printField(member(i));
        if (oneof)
            close();
        return count;
    }

    const pb::Descriptor* messageDeclaredBy(const pb::FieldDescriptor& field) const {
        const bool isGroup =
            field.type() == pb::FieldDescriptor::TYPE_GROUP && m_proto.syntax() != "editions";
        return field.is_map() || (isGroup && ownsItsMessage(field)) ? field.message_type() : nullptr;
    }

    /// A damaged descriptor can give a group any message, even the one around it, which would never end.
    static bool ownsItsMessage(const pb::FieldDescriptor& group) {
        const pb::Descriptor& message = *group.message_type();
        const pb::Descriptor* scope =
            group.is_extension() ? group.extension_scope() : group.containing_type();
        return message.file() == group.file() && message.containing_type() == scope &&
               QByteArray::fromStdString(std::string(message.name())).toLower().toStdString() == group.name();
    }

    /// Prints what must come before a message that a field is about to declare; for null, all that is left.
    void printUpTo(const pb::Descriptor* declared, PendingDefinitions& pending) {
        if (declared && std::ranges::find(pending.messages, declared) == pending.messages.end())
            return;
        while (!pending.messages.empty()) {
            const pb::Descriptor* message = pending.messages.front();
            pending.messages.pop_front();
            if (message == declared)
                return;
            const auto declarer = std::ranges::find(
                pending.extensions, message, [&](const auto* field) { return messageDeclaredBy(*field); });
            if (declarer == pending.extensions.end())
                printMessage(*message);
            else
                printExtensions(declarer - pending.extensions.begin() + 1, pending);
        }
        printExtensions(std::ssize(pending.extensions), pending);
    }

    void printExtensions(std::ptrdiff_t count, PendingDefinitions& pending) {
        while (count > 0) {
            const pb::FieldDescriptor& first = *pending.extensions.front();
            const pb::Descriptor* scope = first.extension_scope();
            m_wantsGap = true;
            open("extend " + nameWithin(first.containing_type()->full_name(),
                                        scope ? scope->full_name() : m_file.package(), m_file));
            for (; count > 0 && pending.extensions.front()->containing_type() == first.containing_type();
                 --count) {
                printField(*pending.extensions.front());
                pending.extensions.pop_front();
            }
            close();
        }
    }

    void printField(const pb::FieldDescriptor& field) {
        const FieldDeclaration parts = declarationOf(field);
        const std::string text = (parts.label.empty() ? "" : parts.label + ' ') + parts.type + ' ' +
                                 parts.name + " = " + std::to_string(field.number()) +
                                 bracketed(parts.options);
        printComment(field);
        if (field.is_map() || !messageDeclaredBy(field))
            return line(text + ';');
        pb::DescriptorProto group;
        field.message_type()->CopyTo(&group);
        open(text);
        printBody(*field.message_type(), group);
        close();
    }

    void printService(const pb::ServiceDescriptor& service, const pb::ServiceDescriptorProto& proto) {
        const auto argument = [&](const pb::Descriptor* type, bool isStream) {
            return (isStream ? "(stream " : "(") +
                   nameWithin(type->full_name(), service.full_name(), m_file) + ')';
        };
        m_wantsGap = true;
        open("service " + proto.name());
        printOptions(proto.options());
        for (int i = 0; i < service.method_count(); ++i) {
            const pb::MethodDescriptor& method = *service.method(i);
            const std::string text = "rpc " + std::string(method.name()) +
                                     argument(method.input_type(), method.client_streaming()) + " returns " +
                                     argument(method.output_type(), method.server_streaming());
            if (proto.method(i).has_options()) {
                open(text);
                printOptions(proto.method(i).options());
                close();
            } else {
                line(text + ';');
            }
        }
        close();
    }

    const pb::FileDescriptor& m_file;
    pb::FileDescriptorProto m_proto;
    std::string m_text;
    std::size_t m_depth = 0;
    bool m_wantsGap = false;
};

} // namespace

std::string protoSourceOf(const pb::FileDescriptor& file) {
    return ProtoPrinter(file).print();
}

} // namespace pg
