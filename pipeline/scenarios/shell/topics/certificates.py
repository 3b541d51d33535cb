"""Inspecting X.509 certificates."""

from ssl import DER_cert_to_PEM_cert

from pipeline.scenarios.shell.contract import FilesAndAnswer, Topic, text_file
from pipeline.scenarios.shell.inventions import addresses, iso_time, later, moment, words
from pipeline.scenarios.shell.x509 import certificate
from pipeline.scenarios.stream import Stream

TOPIC = Topic("application security", "certificate inspection")
_DAY = 86400


def _pem(*certificates: bytes) -> bytes:
    return "".join(map(DER_cert_to_PEM_cert, certificates)).encode()


@TOPIC.exercise(
    "certificate-dns-names",
    level=1,
    match="lines",
    prompt="""server.pem is an X.509 certificate in PEM form. Print the DNS names in its Subject Alternative Name
    extension, wildcards as they are, without the `DNS:` prefix. Leave out IP addresses and the subject's common name.
    One name per line, in any order.""",
    reference="""openssl x509 -in server.pem -noout -ext subjectAltName | grep -oP 'DNS:\\K[^,]+'""",
)
def dns_names(stream: Stream) -> FilesAndAnswer:
    common_name, wildcard, *names = (f"{word}.example.com" for word in words(stream, stream.between(4, 7)))
    names = stream.shuffled([*names, f"*.{wildcard}"])
    der = certificate(stream, common_name, moment(stream), names, addresses(stream, 2, ipv6=1))
    return {"server.pem": _pem(der)}, names


@TOPIC.exercise(
    "certificate-expiry",
    level=3,
    match="lines",
    prompt="""An expiry monitor has been missing certificates. Each file in certs/ holds X.509 certificates: a .der file
    one in DER form, a .pem file one or more in PEM form. now.txt holds the time of the audit, such as
    2025-03-03T09:00:00Z; use it, not the clock. Check every certificate. Print `CN expired` if its notAfter is before
    that time, and `CN expiring` if notAfter is from that time up to exactly 30 days (of 86400 seconds) later, both ends
    included. CN is the subject's common name, a host name; subjects also have an O field. Print nothing for the other
    certificates. One per line, in any order.""",
    reference=r"""now=$(date -d "$(cat now.txt)" +%s)
    mkdir single
    for file in certs/*.pem; do cat "$file"; done | awk '/BEGIN/ {n++} {print > ("single/" n)}'
    for file in certs/*.der single/*; do
      form=PEM; [[ $file == *.der ]] && form=DER
      text=$(openssl x509 -inform "$form" -in "$file" -noout -subject -enddate -nameopt multiline)
      name=$(sed -n 's/ *commonName *= //p' <<< "$text")
      left=$(( $(date -d "${text##*notAfter=}" +%s) - now ))
      if (( left < 0 )); then echo "$name expired"
      elif (( left <= 30 * 86400 )); then echo "$name expiring"
      fi
    done""",
)
def expiry(stream: Stream) -> FilesAndAnswer:
    now = moment(stream)
    seconds_left = [-stream.between(1, 3600), 0, 30 * _DAY, 30 * _DAY + stream.between(1, 3600), 200 * _DAY]
    seconds_left += [stream.between(-20 * _DAY, 60 * _DAY) for _ in range(3)]
    certificates, answer = [], []
    for word, left in zip(words(stream, 8), stream.shuffled(seconds_left), strict=True):
        name = f"{word}.example.com"
        certificates.append(certificate(stream, name, later(now, left), [name]))
        if left <= 30 * _DAY:
            answer.append(f"{name} {'expired' if left < 0 else 'expiring'}")
    files = {"now.txt": text_file([iso_time(now)]), "certs/bundle.pem": _pem(*certificates[:4])}
    files |= {f"certs/web{index}.pem": _pem(der) for index, der in enumerate(certificates[4:6])}
    files |= {f"certs/device{index}.der": der for index, der in enumerate(certificates[6:])}
    return files, answer
