CREATE INDEX wikiquality_page_id IF NOT EXISTS FOR (page:Wikiquality) ON (page.page_id)
