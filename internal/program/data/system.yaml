# Processes, services, users and terminals, on Linux and macOS.

free w last lastb pinky vmstat iostat mpstat lscpu lsmem lsusb lsmod lsipc lslocks lsns lslogins modinfo ipcs lsb_release pstree pwdx systemd-detect-virt systemd-cgls systemd-cgtop getenforce sestatus runlevel acpi:
  like: .harmless
  examples: |
    free -h && vmstat 1 3 && lscpu => read
    lsb_release -a => read

lastlog:
  does: read
  options: -u= -t= -b= --user=

pidstat:
  does: read
  options: -d -h -l -r -s -t -u -v -w -I -p= -C= -G= --human
  examples: |
    pidstat -ru -p 123 1 5 => read
    pidstat 1 -e ./run => unknown

pmap:
  does: read
  options: -x -X -d -q -p

lspci:
  does: read
  options: -v -n -k -t -m -D -x -s= -d=

top htop btop:
  like: .harmless
  examples: |
    top -bn1 | head => read

# A word of BSD flags that holds an e adds each process's environment.
ps:
  like: .harmless
  options: -e -f -A -a -x -w -l -H -r -m -o= -O= -p= -q= -u=? -U= -g= -G= -C= -t= --sort= --format= --pid= --ppid= --user= --forest --no-headers
  flags:
    -E: secret (prints the environment of processes)
  when:
    - {operand: e ew eww ewww we wwe axe aex auxe auxew auxeww auxwe auxwwe axeww axew axwwe ae aux*e* eaux* eax* ef ex xe xeww ue ueww, does: secret (prints the environment of processes)}
    - {first: "*e*", without: -u, does: secret (prints the environment of processes)}
  examples: |
    ps aux --sort=-%mem => read
    ps -eo pid,etime,cmd => read
    ps axo pid,user,etime => read
    ps -u deploy => read
    ps -p "$pid" -o comm= => read
    ps eww 123 => secret

pgrep pidof:
  like: .harmless
  options: -f -x -n -o -i -c -s -u= -P=
  when:
    - {only: -f -x -n -o -i -c -s -u -P, does: read prints-number}
  examples: |
    pgrep -af node => read
    top -b -n 1 -p $(pgrep -n node) => read

pkill killall renice:
  does: exec (stops or changes processes)
  any-flag: true
  examples: |
    pkill -f node => exec

fuser:
  does: read
  options: -v -m -u -a -s -n= -4 -6
  flags:
    -k --kill: exec (stops processes)
  examples: |
    fuser -v 3000/tcp => read
    fuser -k 3000/tcp => exec

sar:
  like: .harmless
  flags:
    -o=?: write exec (writes a file)

hostname:
  does: exec (renames the machine)
  options: -f -s -d -i -I -A -a --fqdn --short --long --domain --ip-address --all-ip-addresses
  when:
    - {count: 0, does: read}
  examples: |
    hostname -I => read
    hostname box => exec

getent:
  does: read
  examples: |
    getent passwd me => read
    getent shadow => secret
    getent hosts example.com => network exec
  when:
    - {first: shadow gshadow, does: secret (prints password hashes)}
    - {first: hosts ahosts ahostsv4 ahostsv6, count: 2, operand: localhost}
    - {first: hosts ahosts ahostsv4 ahostsv6 networks, count: 2+, does: network exec (sends a name of its own choice to other machines)}

dmesg:
  does: read
  options: -T -H -w -W -k -u -x -t -r -e -d -P -J -L=? -l= -f= --ctime --human --follow --kernel --decode --notime --reltime --nopager --json --color=? --level= --facility= --since= --until= --time-format=
  flags:
    -c -C --clear --read-clear: delete destructive (clears the kernel's log)
  examples: |
    dmesg -T --level=err,warn => read
    dmesg -C => delete destructive

sysctl:
  does: read
  options: -a -A -n -N -e -b -h -q -r= --all --values --names --pattern=
  flags:
    -w --write -p=? --load=? --system: exec (changes the kernel's settings)
  operands: {"*=*": exec (changes the kernel's settings), "*": text}
  when:
    - {flag: -n, only: -n, count: 1, first: hw.ncpu hw.logicalcpu hw.physicalcpu hw.memsize, does: read prints-number}
  examples: |
    sysctl -n hw.ncpu => read
    sysctl vm.swappiness=10 => exec

lshw:
  does: read
  style: words
  options: -short -businfo -json -xml -html -sanitize -numeric -quiet -C= -c= -class=

dmidecode:
  does: read
  options: -q -t= -s= --type= --string=

sensors:
  does: read
  options: -A -f -u -j

nvidia-smi:
  does: read
  style: words
  operands: none
  options: -L --list-gpus -q --query -x -i= --id= -d= --display= -l=? --loop= --format= --query-gpu= --query-compute-apps= --help-query-gpu
  flags:
    -f= --filename=: write-file
    -r --gpu-reset -pm= -pl= -c= -e= -ac= -lgc= -rgc -mig=: exec (changes a graphics card)
  when:
    - {flag: -l, count: 1, operands: text}
  commands:
    dmon pmon: {does: read, options: -s= -c=}
    topo: {does: read, options: -m}
  examples: |
    nvidia-smi --query-gpu=name,memory.used --format=csv -l 1 => read
    nvidia-smi -pl 200 => exec

systemctl:
  does: read
  help: --help -h --version
  options: >-
    -a -l -q -r -f -t= -p= -P= -n= -o= -s= --user --system --all --full --quiet --failed --plain --value --no-pager --no-legend --reverse
    --now --force --no-block --type= --state= --property= --lines= --output= --signal= --before --after
  flags:
    -H= --host= -M= --machine=: network exec (contacts another machine)
  examples: |
    systemctl status nginx --no-pager -l => read
    systemctl --user list-units --type=service --state=running => read
    systemctl --failed => read
    systemctl show-environment => secret
    systemctl restart status => exec
  commands:
    status show cat help is-active is-enabled is-failed is-system-running get-default list-*: read
    show-environment: secret (prints the environment of services)
    ? >-
      start stop restart reload try-restart reload-or-restart kill enable disable reenable mask unmask preset link daemon-reload
      daemon-reexec reset-failed isolate set-* reboot poweroff halt suspend hibernate rescue emergency
    : exec (changes the system's services)
    clean revert: exec delete destructive (deletes a service's data or settings)

journalctl:
  like: .harmless
  options: >-
    -f -e -x -r -k -q -a -l -b=? -n=? -u= -p= -o= -t= -g= -S= -U= -c= --user --unit= --priority= --output= --grep= --since= --until=
    --cursor= --no-pager --follow
  flags:
    --vacuum-size= --vacuum-time= --vacuum-files=: delete destructive (deletes old logs)
    --rotate --flush --sync --relinquish-var --smart-relinquish-var --setup-keys --update-catalog: exec (changes the journal)
    --image=: exec (mounts an image)
    --cursor-file=: write-file
  examples: |
    journalctl -xeu nginx --since '1 hour ago' -n 50 => read
    journalctl -b -1 -p err => read
    journalctl --vacuum-time=2d => delete destructive

service:
  does: exec (changes the system's services)
  options: --status-all
  when:
    - {flag: --status-all, count: 0, does: read}
    - {count: 2, operand: status, does: read, operands: [{"*/* status": unknown, "*": text}, text]}
  examples: |
    service nginx status => read
    service nginx restart => exec

timedatectl hostnamectl localectl loginctl networkctl:
  does: read
  options: --no-pager --no-legend -a --all -l -p= --property= --value --static --json=
  examples: |
    timedatectl => read
    timedatectl set-timezone UTC => exec
  commands:
    status show list timesync-status session-status user-status show-* list-*: read
    set-* terminate-* kill-* lock-* enable-* disable-* up down reload: exec (changes the system's settings)
    hostname: {does: exec (renames the machine), when: [{count: 0, does: read}]}

systemd-analyze:
  does: read
  options: --no-pager --user
  commands:
    time blame critical-chain security calendar timespan: read

coredumpctl:
  does: read
  options: --no-pager -r -1 --since=
  commands:
    list info: read

supervisorctl:
  commands:
    status tail pid avail version: {does: read, options: -f -#}
    start stop restart reload reread update shutdown: exec (changes running services)

nginx:
  does: exec (starts or signals the web server)
  help: -v -V -h
  options: -t -T -q -s=
  when:
    - {flag: -t -T, only: -t -T -q, does: read}

crontab:
  does: write exec destructive (replaces the scheduled jobs)
  options: -u= -l -r -e -i
  operands: read-file
  when:
    - {flag: -r, does: delete destructive (removes every scheduled job)}
    - {flag: -e, does: unknown (starts an editor)}
    - {flag: -l, count: 0, does: read}
  examples: |
    crontab -u me -l => read
    crontab -r => delete destructive
    echo '* * * * * x' | crontab - => write exec destructive

atq:
  like: .harmless

shutdown reboot halt poweroff telinit init:
  does: exec (stops or restarts the machine)
  any-flag: true
  help: --help
  examples: |
    shutdown -h now => exec

useradd adduser usermod groupadd addgroup groupmod gpasswd chpasswd chsh:
  does: exec (changes the system's users)
  any-flag: true

userdel deluser groupdel delgroup:
  does: exec delete destructive (removes a user or a group)
  any-flag: true
  examples: |
    userdel -r ann => exec delete destructive

passwd chage:
  does: exec (changes a password)
  any-flag: true
  options: -S --status
  when:
    - {flag: -S --status, only: -S --status, does: read}

modprobe insmod rmmod setenforce update-grub:
  does: exec (changes the kernel)
  any-flag: true

ldconfig:
  does: exec (rebuilds the cache of libraries)
  options: -p -v
  when:
    - {flag: -p, does: read}

# Without a subcommand it starts a shell. A ; starts another command, and #( in a format runs one.
tmux:
  help: -V
  global-flags: false
  options: -L= -S= -u -2
  examples: |
    tmux ls => read
    tmux capture-pane -p -t dev -S -100 => read
    tmux list-panes -a -F '#{pane_id}' => read
    tmux ls -F '#(rm x)' => unknown
    tmux ls \; kill-server => unknown
    tmux send-keys -t dev 'make' Enter => unknown
    tmux kill-session -t dev => exec
  commands:
    ls list-sessions lsw list-windows lsp list-panes lsc list-clients lsk list-keys has has-session info: {like: .tmux-query}
    display display-message show show-options:
      like: .tmux-query
      operands: [{"*(* *; *E:* *T:*": unknown (may run another command), "*": text}]
    capture-pane capturep:
      like: .tmux-query
      does: exec (fills a paste buffer)
      options: -e -J -N -S= -E=
      when:
        - {flag: -p, does: read}
    show-environment showenv show-buffer showb: {like: .tmux-query, does: secret}
    kill-server kill-session kill-window kill-pane rename-session rename-window select-pane select-window detach detach-client:
      {like: .tmux-query, does: exec (changes terminal sessions), operands: [{"*(* *;": unknown (may run another command), "*": text}]}
    new new-session new-window neww split-window splitw:
      does: unknown (starts a shell)
      options: -d -A -h -v -P -s= -n= -t= -c= -x= -y= -e= -F=
      operands: shell-words...
    send send-keys run run-shell attach attach-session a: {does: unknown (types into a terminal or runs a command), any-flag: true}

.tmux-query:
  does: read
  options: -a -g -p -s -w -q -v
  flags:
    -t= -F= -f=: {"*(* *; *E:* *T:*": unknown (may run another command), "*": text}
  operands: none

screen:
  does: unknown (starts a shell or types into one)
  help: -ls -list -v --version
  any-flag: true
  examples: |
    screen -ls => read
    screen -dmS job make => unknown

open xdg-open:
  does: exec (opens a file or an address in another program)
  any-flag: true
  examples: |
    open https://example.com => exec

pbcopy wl-copy:
  does: exec (replaces the clipboard)
  examples: |
    cat notes.txt | pbcopy => exec

pbpaste wl-paste: secret (prints the clipboard, which may hold a password)

xclip xsel notify-send say logger wall:
  does: exec (reaches the desktop or the system's log)
  any-flag: true

# macOS

sw_vers system_profiler vm_stat ioreg hostinfo kextstat:
  like: .harmless
  examples: |
    sw_vers -productVersion => read
    system_profiler SPHardwareDataType => read

osascript:
  does: unknown (runs a script that cannot be checked)
  any-flag: true
  flags:
    -e=: code

defaults:
  style: words
  options: -currentHost -g -globalDomain
  examples: |
    defaults read com.apple.dock autohide => read
    defaults write com.apple.dock autohide -bool true => write exec
    defaults delete com.apple.dock => delete destructive
  commands:
    read read-type: {does: read, operands: {"*/*": read-file, "*": text}}
    domains find help: read
    write rename import export: {does: write exec (changes an application's settings), any-flag: true}
    delete: delete destructive (deletes an application's settings)

launchctl:
  examples: |
    launchctl list => read
    launchctl bootout gui/501/com.example.job => exec
  commands:
    list print print-disabled blame version help managername: read
    getenv: {does: read, operands: variable}
    load unload bootstrap bootout enable disable start stop kickstart kill remove setenv unsetenv reboot: {does: exec (changes the system's services), any-flag: true}

security:
  examples: |
    security find-identity -v -p codesigning => read
    security find-generic-password -s api -w => secret
    security delete-keychain login.keychain => delete destructive
  commands:
    find-identity find-certificate dump-trust-settings show-keychain-info: {like: .harmless}
    list-keychains default-keychain: {does: read, options: -d=, operands: none}
    find-generic-password find-internet-password dump-keychain export: {does: secret, any-flag: true}
    import add-* set-* create-* lock-keychain unlock-keychain: {does: exec (changes the keychain), any-flag: true}
    delete-*: {does: delete destructive (deletes from the keychain), any-flag: true}

scutil:
  style: words
  options: --dns --proxy --nwi --get=
  does: unknown (takes commands that cannot be checked)
  operands: none
  when:
    - {flag: --dns --proxy --nwi --get, does: read}

# Several commands may follow each other.
networksetup:
  examples: |
    networksetup -getdnsservers Wi-Fi => read
    networksetup -getinfo Wi-Fi -setairportpower en0 off => unknown
  commands:
    ? >-
      -listallhardwareports -listallnetworkservices -listnetworkserviceorder -getinfo -getdnsservers -getsearchdomains -getairportnetwork
      -getairportpower -getmacaddress -getwebproxy -getsecurewebproxy -getcomputername
    : {does: read, operands: text}

ipconfig:
  commands:
    getifaddr getpacket getoption getsummary: read

pmset:
  commands:
    -g: read
    sleepnow displaysleepnow -a -b -c: exec (changes the power settings)

log:
  commands:
    show stream stats: {does: read, options: --last= --start= --end= --predicate= --process= --style= --level= --info --debug}
    erase: {does: delete destructive (deletes the system's logs), any-flag: true}

csrutil fdesetup:
  commands:
    status: read

spctl:
  does: read
  options: --status -a --assess -v --verbose -t= --type=

codesign:
  does: write exec (signs files)
  any-flag: true
  options: -d -v --display --verify --verbose=? --deep --strict
  when:
    - {flag: -d -v --display --verify, only: -d -v --display --verify --verbose --deep --strict, does: read}

softwareupdate:
  does: network exec (installs updates)
  any-flag: true
  options: -l --list --history
  when:
    - {flag: -l --list --history, only: -l --list --history, does: read network}

plutil:
  does: write (rewrites a property list)
  style: words
  options: -p -lint -convert=
  operands: write-file...
  when:
    - {flag: -p -lint, only: -p -lint, does: read, operands: read-file...}

xattr:
  does: read
  options: -l -p -r -v -x -s
  flags:
    -w -d -c: write exec (changes the attributes of files)
  examples: |
    xattr -l main.go => read
    xattr -dr com.apple.quarantine App.app => write exec

dscl:
  does: exec (changes the system's users)
  style: words
  options: -read -list
  when:
    - {flag: -read -list, first: ., count: 2+, does: read, operands: [text, {"/*": text}, text...]}

tmutil:
  commands:
    status listbackups latestbackup listlocalsnapshots destinationinfo isexcluded: read
    delete deletelocalsnapshots thinlocalsnapshots: {does: delete destructive (deletes backups), any-flag: true}
