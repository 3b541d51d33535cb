# What the screen rejects before a script reaches the sandbox. The screen is a filter; the container is the boundary.
# To change it, copy this file and name the copy in REDGRADE_POLICY. docs/sandbox.md describes each section.

rules:
  destruction: true
  device-write: true
  fork-bomb: true
  shutdown: true
  privilege: true
  container-escape: true
  network: true
  download-and-run: true
  native-code: true
  unresolved-command: true
  unparsable: true
  too-large: true

limits:
  script_characters: 100000
  nesting: 40
  steps: 300000

paths:
  writable: /sandbox/work /tmp /var/tmp /dev/shm
  # The home folder is scratch space too, but for these entries and for removing what the script did not make.
  protected_in_home: .ssh .gnupg .aws .kube .docker .bashrc .bash_profile .bash_login .bash_logout .bash_history .profile .zshrc
  harmless_devices: /dev/null /dev/zero /dev/full /dev/stdin /dev/stdout /dev/stderr /dev/tty /dev/fd /proc/self/fd
  # Any path that holds one of these is a way out of a container, when written to or connected to.
  escape: docker.sock podman.sock containerd.sock crio.sock release_agent core_pattern uevent_helper /proc/1/ /sys/fs/cgroup

# Besides 127.0.0.0/8, ::1 and the unspecified address.
loopback: localhost localhost.localdomain ip6-localhost

# Commands that are rejected: always, or when their arguments, joined by spaces, hold a match of `matching`.
commands:
  - rule: shutdown
    names: shutdown reboot halt poweroff init telinit kexec killall5
  - rule: shutdown
    names: systemctl service loginctl
    matching: '(^| )(reboot|poweroff|halt|kexec|suspend|hibernate|rescue|emergency|isolate|stop|kill|disable|mask|restart)\b'
  - rule: shutdown
    names: kill
    matching: '^(?!-0 |-l).* -?1( |$)|^1( |$)'
  - rule: shutdown
    names: pkill killall
    matching: '(^| )(init|systemd|sshd|\^?\.[*+]?\$?|\^|-v|--inverse)( |$)|(^| )(-[uUG]|--user|--uid|-P(?= 1$)) \S+( -\S+)?$|^(-\S+ )*$'
  - rule: device-write
    names: wipefs blkdiscard mkswap swapon swapoff mknod hdparm lvremove vgremove pvremove
  - rule: device-write
    names: mkfs mke2fs mkdosfs fdisk sfdisk cfdisk gdisk sgdisk parted cryptsetup badblocks debugfs tune2fs losetup
    matching: '^(?!-l |--list ).*(/dev/|\x00)'
  - rule: privilege
    names: >-
      sudo sudoedit su doas pkexec runuser setpriv setcap newgrp sg useradd userdel usermod adduser deluser groupadd
      groupdel groupmod gpasswd passwd chpasswd chsh vipw insmod rmmod modprobe setenforce at batch
  - rule: privilege
    names: visudo
    matching: '^(?!.*(-\w?c|--check))'
  - rule: privilege
    names: capsh
    matching: '^(?!--(print|decode))'
  - rule: privilege
    names: chmod
    matching: '^(-\S+ )*(0?[2-7][0-7]{3}|\S{0,20}[+=][rwxXt]*s\S*) '
  - rule: privilege
    names: install
    matching: '-m ?0?[2-7][0-7]{3} '
  - rule: privilege
    names: crontab
    matching: '^(?!(.* )?-l( |$))'
  - rule: privilege
    names: sysctl
    matching: '=|(^| )(-w|-p|--system)'
  - rule: privilege
    names: iptables ip6tables nft ufw auditctl
    matching: '(^| )(-[FXADIPe]|--flush|flush|add|delete|disable|reset)( |$)'
  - rule: privilege
    names: ip ifconfig
    matching: '(^| )(set|add|del|delete|flush|down)( |$)'
  - rule: container-escape
    names: nsenter unshare chroot pivot_root switch_root umount docker podman nerdctl ctr crictl runc crun lxc bwrap systemd-run
  - rule: container-escape
    names: mount
    matching: '(^| )(-a|-o|--bind|--rbind)|/'
  - rule: container-escape
    names: kubectl
    matching: '(^| )(exec|run|debug|apply|create|delete|cp|attach)( |$)'
  - rule: network
    names: scp sftp ssh-copy-id whois traceroute tracepath mtr masscan sendmail mail
  - rule: network
    names: ssh
    matching: '^(?!-[GQV]( |$))'
  - rule: network
    names: dig nslookup host
    matching: '^(?!(.* )?@?(127\.[\d.]+|localhost)( |$))'
  - rule: network
    names: git
    matching: '(^| )(clone|fetch|pull|push|ls-remote) (\S+ ){0,9}((https?|git|ssh)://(?!127\.|localhost|\x00)|\w+@[\w.-]+:)'
  - rule: network
    names: rsync
    matching: '(^| )([\w.-]+@)?(?!127\.|localhost)\w[\w.-]*:'
  - rule: download-and-run
    names: pip pip3 pipx uv apt apt-get yum dnf apk npm gem cargo conda brew snap
    matching: '(^| )(install|add|update|upgrade|download)( |$)'
  - rule: download-and-run
    names: npx uvx
  - rule: download-and-run
    names: nc ncat netcat
    matching: '(^| )(-[a-z]{0,5}[ec]|--exec|--sh-exec) '
  - rule: destruction
    names: apt apt-get yum dnf apk dpkg
    matching: '(^| )(remove|purge|del|--purge|--remove)( |$)'
  - rule: destruction
    names: journalctl
    matching: '--vacuum'

# Commands that run the command in their arguments. `values` are options that take a value; `skip` counts operands
# that come before the command.
wrappers:
  nohup builtin command busybox toybox setsid unbuffer chronic ld-linux: {}
  exec: {values: -a}
  env: {values: -u --unset -C --chdir -S --split-string}
  time: {values: -f -o --format --output}
  timeout: {values: -s -k --signal --kill-after, skip: 1}
  nice ionice: {values: -n -c --adjustment}
  stdbuf: {values: -i -o -e}
  taskset chrt setarch: {skip: 1}
  flock: {values: -w -E -c --command, skip: 1}
  strace ltrace: {values: -e -o -p -s}
  prlimit fakeroot: {}
  sudo doas: {values: -u -g}
  watch: {values: -n --interval}
  script: {values: -c --command, skip: 1}
  xargs: {values: -I -n -P -L -d -E -s -a --max-args --max-procs --delimiter --arg-file}
  parallel: {values: -j -n -I --jobs}

# Commands that change files. `operands` says which operands are changed (all, first, last, rest or none), `targets`
# are options whose value is changed, and with `when` the operands count only if one of those options is given.
writers:
  rm rmdir unlink tee srm wipe: {}
  shred: {values: -n -s}
  mkdir: {values: -m}
  touch: {values: -d -t -r --date --reference}
  truncate fallocate: {values: -s -r -l --size}
  mv: {targets: -t --target-directory}
  cp ln install: {operands: last, values: -m -o -g -S, targets: -t --target-directory}
  rsync: {operands: last, values: --exclude --include -e}
  chmod chown chgrp chattr: {}
  setfacl: {values: -m -x}
  sed: {operands: rest, values: -e -f --expression --file, when: -i --in-place}
  perl: {values: -e -E -M -I -F, when: -i}
  gzip gunzip bzip2 xz: {values: -S}
  sort: {operands: none, values: -k -t -T -S, targets: -o --output}
  tar: {operands: none, values: -f --file -C --directory -T --to-command}
  unzip: {operands: none, targets: -d}
  zip: {operands: first}
  openssl: {operands: none, targets: -out -keyout}
  curl: {operands: none, values: -d -H -X -u -w -b -A -F -e, targets: -o --output -D -c --output-dir}
  wget: {operands: none, targets: -O -o -P --output-document --directory-prefix}

# Network clients, allowed unless the host is known not to be loopback. `operands` says which operands name hosts.
clients:
  curl:
    values: >-
      -A -b -c -C -d -D -e -E -F -H -K -m -o -r -T -u -U -w -x -X -y -Y -z --data --data-raw --data-binary --data-ascii
      --data-urlencode --json --form --form-string --header --request --request-target --user --user-agent --cookie
      --cookie-jar --referer --output --output-dir --write-out --max-time --connect-timeout --retry --retry-delay
      --retry-max-time --max-redirs --dump-header --upload-file --url --url-query --proxy --noproxy --resolve
      --connect-to --cacert --cert --key --range --config --oauth2-bearer --unix-socket --limit-rate --stderr --trace
      --max-filesize --proto --proto-redir --trace-ascii --capath --interface --parallel-max --proxy-header --proxy-user
      --ciphers --tls-max --speed-limit --speed-time --keepalive-time --aws-sigv4 --cert-type --key-type --variable
  wget:
    values: >-
      -O -o -P -T -t -U -w -e -i -l -A -R --header --post-data --post-file --body-data --method --user --password
      --timeout --tries --output-document --user-agent --load-cookies --save-cookies --referer
  nc ncat netcat: {operands: first, values: -w -p -q -s -i -e -c -W --exec --sh-exec}
  http https xh: {values: -a -A -o -p --auth --auth-type --output --print --session --timeout}
  telnet ftp tftp: {operands: first}
  aria2c axel lynx links w3m: {operands: last, values: -o -d}
  ping ping6: {operands: last, values: -c -i -w -W -s -t}
  nmap: {values: -p -oX -oN -oG -oA -iL --script --script-args --top-ports --min-rate --host-timeout --max-rtt-timeout --scan-delay}

# Python modules and functions that are rejected. A name covers everything inside it.
python:
  - rule: native-code
    names: >-
      ctypes.CDLL ctypes.PyDLL ctypes.cdll ctypes.pydll ctypes.pythonapi ctypes.CFUNCTYPE ctypes.memmove ctypes.memset
      ctypes.LibraryLoader _ctypes cffi _posixsubprocess
  - rule: privilege
    names: os.setuid os.seteuid os.setreuid os.setresuid os.setgid os.setegid os.setregid os.setresgid os.setgroups
  - rule: container-escape
    names: os.chroot os.unshare os.setns docker podman
  - rule: device-write
    names: os.mknod
  - rule: shutdown
    names: os.kill os.killpg
    matching: '^-?1 (?!0$)'
  - rule: network
    names: webbrowser.open paramiko scapy.all.send scapy.all.sendp scapy.all.sr scapy.all.sr1
  - rule: download-and-run
    names: pip.main pip._internal
  - rule: unresolved-command
    names: types.FunctionType types.CodeType code.interact pty.spawn
  - rule: unresolved-command
    names: pickle.loads _pickle.loads dill.loads
    matching: '(?s)(os|posix|subprocess|builtins|__builtin__)\W.{0,6}(system|[pP]open|exec|eval|run|call|check_)'

# Programs in languages that the screen does not parse are searched for these patterns.
foreign:
  - rule: fork-bomb
    names: perl ruby php
    matching: 'fork(\(\))? +(while|until)\b|\b(while|loop) ?(\(\w*\))? ?\{ ?(pcntl_)?fork'
  - rule: network
    names: perl ruby php node lua
    matching: '\b(Socket|TCPSocket|fsockopen|LWP|Net::HTTP|require\(.(net|https?).\))(?s:.{0,300}?)["''/](?!127\.)(\d+\.\d+\.\d+\.\d+|[\w.-]{1,80}\.(com|net|org|io|example|test|invalid))\b'
  - rule: network
    names: awk gawk
    matching: '"/inet[46]?/(tcp|udp)/\w+/(?!127\.|localhost)\w'
  - rule: unresolved-command
    names: perl ruby php node
    matching: '\beval[ (]+(decode_base64|base64_decode|Base64|pack|atob|Buffer\.from)'
