#include "proto/syntax/field.h"

#include "proto/io/compression.h"

namespace pg {

QString describe(Flaw flaw) {
    switch (flaw) {
    case Flaw::None: break;
    case Flaw::Unfinished: return QObject::tr("This value is still being read.");
    case Flaw::Cut: return QObject::tr("The data is cut short here: it ends before this value does.");
    case Flaw::BadTag:
        return QObject::tr("These bytes do not start a field: the field number or the wire type is invalid.");
    case Flaw::BadVarint: return QObject::tr("A number or a length here is longer than the format allows.");
    case Flaw::UnmatchedGroup:
        return QObject::tr("A group's start and end do not match, or groups nest more than 256 deep.");
    case Flaw::BadFrame: return QObject::tr("These bytes are not a record: the header is corrupt.");
    case Flaw::BadChecksum: return QObject::tr("The record's checksum does not match its content.");
    case Flaw::BadCompression:
        return QObject::tr("The record is compressed, and does not inflate as gzip, zlib or zstd within the "
                           "limit of %1 MiB.")
            .arg(largestInflatedFrame >> 20);
    case Flaw::ExpectedName: return QObject::tr("Expected a field name. Comments start with #.");
    case Flaw::ExpectedValue:
        return QObject::tr("Expected a colon and a value, or a message in braces, after the field name.");
    case Flaw::UnclosedString: return QObject::tr("The string has no closing quote on its line.");
    case Flaw::UnclosedBlock: return QObject::tr("The message has no closing brace.");
    case Flaw::WrongCloser: return QObject::tr("The brackets do not match: close { with } and < with >.");
    case Flaw::BadList: return QObject::tr("A list needs commas between its values and ] after the last.");
    }
    return {};
}

} // namespace pg
