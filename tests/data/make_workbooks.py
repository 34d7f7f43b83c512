"""Have LibreOffice open one made-up workbook, and save it as .ods, .xlsx, .xls and CSV.

Run it by hand, with a Python that has LibreOffice's `uno`. The saved files are in workbooks/.
"""

import subprocess
import time as clock
from datetime import date, datetime, time, timedelta
from pathlib import Path
from tempfile import TemporaryDirectory

import openpyxl
import uno
from com.sun.star.beans import PropertyValue
from openpyxl.styles import PatternFill

SAVED = Path(__file__).parent / "workbooks"
COLUMNS = {  # a number format, and the value in row n
    "postcode": ("00000", lambda n: 1067 + n),
    "day": ("dd/mm/yyyy", lambda n: date(2024, 3, 13 + n)),
    "when": ("yyyy-mm-dd hh:mm", lambda n: datetime(2024, 3, 13 + n, 8 + n, 30)),
    "start": ("h:mm", lambda n: time(n, 30)),
    "lap": ("mm:ss", lambda n: time(0, n, 15)),
    "spent": ("[h]:mm:ss", lambda n: timedelta(hours=25 + n)),
    "share": ("0.0%", lambda n: [0.5, 0.07, 0.125, 1.2][n]),
    "cost": ('"$"#,##0.00;("$"#,##0.00)', lambda n: [2000, -1234.5, 0.25, 7][n]),
    "mass": ("General", lambda n: 1.125 + n),
    "passed": ("General", lambda n: n % 2 == 0),
    "double": ("General", lambda n: f"=2*I{n + 4}"),
    "ratio": ("General", lambda n: f"=8/{abs(n - 1)}"),
}


FILTERS = {
    "ods": ("calc8", ""),
    "xlsx": ("Calc MS Excel 2007 XML", ""),
    "xls": ("MS Excel 97", ""),
    "csv": ("Text - txt - csv (StarCalc)", "44,34,76"),
}


def save_in_every_format(source):
    """--convert-to would be shorter, but it opens no view and so forgets the active sheet."""
    pipe = "pipe,name=workbooks;urp;"
    office = subprocess.Popen(["soffice", "--headless", f"--accept={pipe}"])
    clock.sleep(8)
    local = uno.getComponentContext()
    resolver = local.ServiceManager.createInstance("com.sun.star.bridge.UnoUrlResolver")
    services = resolver.resolve(f"uno:{pipe}StarOffice.ServiceManager")
    desktop = services.createInstance("com.sun.star.frame.Desktop")
    document = desktop.loadComponentFromURL(source.as_uri(), "_blank", 0, ())
    for suffix, (name, options) in FILTERS.items():
        how = [
            PropertyValue(Name="FilterName", Value=name),
            PropertyValue(Name="FilterOptions", Value=options),
        ]
        document.storeToURL((SAVED / f"lab.{suffix}").resolve().as_uri(), how)
    desktop.terminate()
    office.wait()


book = openpyxl.Workbook()
book.active.title = "Log"
for row in [["a", "b"], *[[1, 1]] * 30]:
    book.active.append(row)
book.create_sheet("Hidden").sheet_state = "hidden"
book.active = sheet = book.create_sheet("Results")
book["Log"].sheet_view.tabSelected = False
sheet["A1"] = "Made-up results"
for k, (name, (number_format, value)) in enumerate(COLUMNS.items(), 1):
    sheet.cell(3, k, name)
    for n in range(4):
        sheet.cell(n + 4, k, value(n)).number_format = number_format
sheet["A5000"].fill = PatternFill("solid", "FFFF00")
with TemporaryDirectory() as folder:
    book.save(Path(folder) / "lab.xlsx")
    save_in_every_format(Path(folder) / "lab.xlsx")
